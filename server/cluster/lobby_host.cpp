#include "server/cluster/lobby_host.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/core/organisers/all.hpp"
#include "server/core/storage/damage.hpp"

namespace tilebout::server::cluster {
namespace {

// A lobby's ranks begin with its node's id, and so are above those of every earlier lobby.
constexpr int rank_bits = 40;

}  // namespace

// The lobby calls the next two classes on its own strand, and may do so after the LobbyHost has
// gone. So they touch the host only in tasks on the node's strand, which are then dropped.
class LobbyHost::RemoteRoom final : public RoomMailbox {
 public:
  RemoteRoom(LobbyHost& host, NodeStrand strand, std::string match_id)
      : id(std::move(match_id)), host_(host), strand_(std::move(strand)) {}

  void post(RoomMessage&& message) override {
    Placements& placements = host_.placements_;
    if (const auto* absent = std::get_if<to_room::Absent>(&message)) {
      strand_.post(
          [&placements, match = id, seat = absent->seat] { placements.note_absent(match, seat); });
    } else if (std::holds_alternative<to_room::CallOff>(message)) {
      strand_.post([&placements, match = id] { placements.call_off(match); });
    } else if (const auto* order = std::get_if<to_room::Withdraw>(&message)) {
      strand_.post([&placements, match = id, what = *order] { placements.withdraw(match, what); });
    } else if (const auto* rename = std::get_if<to_room::Rename>(&message)) {
      strand_.post([&placements, match = id, what = *rename] { placements.rename(match, what); });
    }
  }

  const std::string id;

 private:
  LobbyHost& host_;
  NodeStrand strand_;
};

class LobbyHost::RemoteSession final : public SessionHandle {
 public:
  RemoteSession(LobbyHost& host, NodeId from, const NodeMessage& message)
      : node(from),
        number(message.visitor()),
        player{message.arrival().player()},
        rank(message.arrival().rank()),
        host_(host),
        strand_(host.node_.strand),
        origin_{message.arrival().address(), message.arrival().trusted()} {}

  [[nodiscard]] const Origin& origin() const override { return origin_; }

  void send(const Announcement& announcement, Priority /*priority*/) override {
    write(
        [told = *announcement.message()](NodeMessage& message) { *message.mutable_tell() = told; });
  }

  void refuse(v1::Error error) override { tell(say::error(std::move(error))); }

  void enter(const std::shared_ptr<RoomMailbox>& room, std::optional<Seat> seat,
             Ticket /*ticket*/) override {
    const std::string& id = dynamic_cast<const RemoteRoom&>(*room).id;
    write([&placements = host_.placements_, to = node, id, seat](NodeMessage& message) {
      message.set_match_id(id);
      *message.mutable_admission() = admission_to(seat);
      placements.inform(to, id);
    });
  }

  void leave() override {
    write([](NodeMessage& message) { message.mutable_dismissal(); });
  }

  void keep_standing(const std::vector<v1::ClientMessage>& requests) override {
    pb::Standing standing;
    standing.mutable_requests()->Add(requests.begin(), requests.end());
    const std::string serialized = standing.SerializeAsString();
    if (std::exchange(last_standing_, serialized) == serialized) return;
    write([standing](NodeMessage& message) { *message.mutable_standing() = standing; });
  }

  const NodeId node;
  const std::uint64_t number;
  const PlayerId player;
  std::uint64_t rank;

 private:
  template <class Fill>
  void write(Fill fill) {
    strand_.post([&host = host_, to = node, session = number, fill = std::move(fill)] {
      fill(host.node_.about_session(to, session));
    });
  }

  LobbyHost& host_;
  const NodeStrand strand_;
  const Origin origin_;
  std::optional<std::string> last_standing_;
};

LobbyHost::LobbyHost(NodeContext& node)
    : node_(node),
      placements_(node),
      lobby_(node.context.runtime.host(make_lobby(node.context, *this))),
      last_rank_(node.peers.self() << rank_bits) {
  node.transact(
      [](NodeRegistry& registry, Store& store) {
        Saved saved;
        std::vector<StoredMatch> live;
        for (OwnedMatch& one : registry.all_live_matches()) {
          saved.owners[one.match.number] = one.owner;
          live.push_back(std::move(one.match));
        }
        saved.lobby = transactions::load_lobby(store, std::move(live));
        return saved;
      },
      [this](Saved saved) { resume(std::move(saved)); });
}

void LobbyHost::on(NodeId from, NodeMessage& message) {
  note_releases();
  if (early_) {
    early_->emplace_back(from, std::move(message));
    return;
  }
  if (message.has_arrival()) return arrive(from, message);
  if (message.has_inquiry()) return placements_.inform(from, message.match_id());
  if (message.has_owned()) return placements_.on_owned(from, message);
  if (message.has_over()) {
    if (placements_.on_over(message)) lobby_->post(match_over_in(message));
    return;
  }
  const auto found = sessions_.find({from, message.visitor()});
  if (found == sessions_.end()) return;
  const std::shared_ptr<RemoteSession> session = found->second;
  if (message.has_departure()) return depart(session);
  if (!message.has_request()) return;
  lobby_->post(to_lobby::Request{session, session->player, std::move(*message.mutable_request()),
                                 serving(*session)});
}

void LobbyHost::node_gone(NodeId node) {
  placements_.node_gone(node);
  const auto end = sessions_.lower_bound({node + 1, 0});
  for (auto next = sessions_.lower_bound({node, 0}); next != end;) {
    depart(std::shared_ptr{next++->second});
  }
}

void LobbyHost::note_touch() {
  const Peers& peers = node_.peers;
  all_in_touch_ =
      std::ranges::all_of(peers.nodes(), [&](NodeId node) { return peers.in_touch(node); });
}

void LobbyHost::halt() { lobby_->post(Halt{}); }

std::shared_ptr<RoomMailbox> LobbyHost::open(StoredMatch match, Opened opened,
                                             std::weak_ptr<LobbyMailbox> /*lobby*/,
                                             Instant /*now*/) {
  const std::string& id = match.id();
  const BySeat<PlayerId> players{match.player(Seat::first), match.player(Seat::second)};
  if (opened == Opened::by_pairing) {
    node_.strand.post([this, id = id, players] {
      std::vector<NodeId> near;
      for (const Seat seat : both_seats) {
        const auto found = newest_.find(players[seat]);
        if (found != newest_.end()) near.push_back(found->second->node);
      }
      placements_.place(id, false, near);
    });
  }
  return std::make_shared<RemoteRoom>(*this, node_.strand, id);
}

void LobbyHost::resume(Saved saved) {
  spdlog::info("this node has the lobby, with {} live matches", saved.lobby.matches.size());
  for (const StoredMatch& match : saved.lobby.matches) {
    if (match.result || damage_in(match)) continue;  // The lobby sets it aside.
    placements_.place(match.id(), true, {saved.owners.at(match.number)});
  }
  lobby_->post(std::move(saved.lobby));
  auto early = *std::exchange(early_, std::nullopt);
  for (auto& [from, message] : early) {
    if (node_.peers.has(from)) on(from, message);
  }
}

void LobbyHost::arrive(NodeId from, const NodeMessage& message) {
  const auto session = std::make_shared<RemoteSession>(*this, from, message);
  if (session->rank == 0) {
    session->rank = ++last_rank_;
    node_.about_session(from, session->number).set_rank(session->rank);
  }
  // The last lobby may have gone before it could say so.
  std::shared_ptr<RemoteSession>& newest = newest_[session->player];
  if (newest && newest->rank > session->rank) return session->refuse(replaced_error());
  newest = sessions_[{from, session->number}] = session;
  lobby_->post(to_lobby::Arrival{session,
                                 account_in(message.arrival()),
                                 {},
                                 message.arrival().wants_status(),
                                 serving(*session),
                                 message.arrival().rules_version()});
}

void LobbyHost::depart(const std::shared_ptr<RemoteSession>& session) {
  lobby_->post(to_lobby::Departure{session, session->player});
  const auto newest = newest_.find(session->player);
  if (newest != newest_.end() && newest->second == session) newest_.erase(newest);
  sessions_.erase({session->node, session->number});
}

Ticket LobbyHost::serving(const RemoteSession& session) const {
  return node_.strand.ticket([this, node = session.node, number = session.number] {
    node_.about_session(node, number).mutable_served();
  });
}

}  // namespace tilebout::server::cluster
