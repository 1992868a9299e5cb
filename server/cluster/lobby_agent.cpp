#include "server/cluster/lobby_agent.hpp"

#include <spdlog/spdlog.h>

#include "server/core/damage.hpp"
#include "server/core/lobby.hpp"

namespace tilebout::server::cluster {
namespace {

// A lobby's ranks begin with its node's id, and so are above those of every earlier lobby.
constexpr int rank_bits = 40;

}  // namespace

// The agent and its office may be gone while the lobby still has these two, so they are touched
// only in errands.
class LobbyAgent::FarRoom final : public RoomMailbox {
 public:
  FarRoom(LobbyAgent& agent, Hatch hatch, std::string match_id)
      : id(std::move(match_id)), agent_(agent), hatch_(std::move(hatch)) {}

  void post(RoomMessage&& message) override {
    Placements& book = agent_.placements_;
    if (const auto* absent = std::get_if<to_room::Absent>(&message)) {
      hatch_.post([&book, match = id, seat = absent->seat] { book.note_absent(match, seat); });
    } else if (std::holds_alternative<to_room::CallOff>(message)) {
      hatch_.post([&book, match = id] { book.call_off(match); });
    }
  }

  const std::string id;

 private:
  LobbyAgent& agent_;
  Hatch hatch_;
};

class LobbyAgent::StandIn final : public Attendee {
 public:
  StandIn(LobbyAgent& agent, NodeId from, const Letter& letter)
      : node(from),
        number(letter.visitor()),
        player{letter.arrival().player()},
        rank(letter.arrival().rank()),
        agent_(agent),
        hatch_(agent.office_.hatch),
        origin_{letter.arrival().address(), letter.arrival().trusted()} {}

  [[nodiscard]] const Origin& origin() const override { return origin_; }

  void send(const Announcement& announcement, Haste /*haste*/) override {
    write(
        [message = *announcement.message()](Letter& letter) { *letter.mutable_tell() = message; });
  }

  void refuse(v1::Error error) override { tell(say::error(std::move(error))); }

  void enter(const std::shared_ptr<RoomMailbox>& room, std::optional<Seat> seat,
             Ticket /*ticket*/) override {
    const std::string& id = dynamic_cast<const FarRoom&>(*room).id;
    write([&book = agent_.placements_, to = node, id, seat](Letter& letter) {
      letter.set_match_id(id);
      *letter.mutable_admission() = admission_to(seat);
      book.inform(to, id);
    });
  }

  void leave() override {
    write([](Letter& letter) { letter.mutable_dismissal(); });
  }

  const NodeId node;
  const std::uint64_t number;
  const PlayerId player;
  std::uint64_t rank;

 private:
  template <class Fill>
  void write(Fill fill) {
    hatch_.post([&agent = agent_, to = node, visitor = number, fill = std::move(fill)] {
      fill(agent.office_.about_visitor(to, visitor));
    });
  }

  LobbyAgent& agent_;
  const Hatch hatch_;
  const Origin origin_;
};

LobbyAgent::LobbyAgent(Office& office)
    : office_(office),
      placements_(office),
      lobby_(office.context.runtime.host(
          std::make_unique<Lobby>(office.context, static_cast<Rooms&>(*this)))),
      last_rank_(office.exchange.self() << rank_bits) {
  office.consult(
      [](Registry& registry, Store& store) {
        return Inheritance{registry.all_live_matches(), store.challenges()};
      },
      [this](Inheritance all) { resume(std::move(all)); });
}

void LobbyAgent::on(NodeId from, Letter& letter) {
  if (early_) {
    early_->emplace_back(from, std::move(letter));
    return;
  }
  if (letter.has_arrival()) return arrive(from, letter);
  if (letter.has_inquiry()) return placements_.inform(from, letter.match_id());
  if (letter.has_owned()) return placements_.on_owned(from, letter);
  if (letter.has_over()) {
    if (placements_.on_over(letter)) lobby_->post(match_over_in(letter));
    return;
  }
  const auto found = visitors_.find({from, letter.visitor()});
  if (found == visitors_.end()) return;
  const std::shared_ptr<StandIn> visitor = found->second;
  if (letter.has_departure()) return depart(visitor);
  if (!letter.has_request()) return;
  lobby_->post(to_lobby::Request{visitor, visitor->player, std::move(*letter.mutable_request()),
                                 serving(*visitor)});
}

void LobbyAgent::node_gone(NodeId node) {
  placements_.node_gone(node);
  const auto end = visitors_.lower_bound({node + 1, 0});
  for (auto next = visitors_.lower_bound({node, 0}); next != end;) {
    depart(std::shared_ptr{next++->second});
  }
}

void LobbyAgent::halt() { lobby_->post(Halt{}); }

std::shared_ptr<RoomMailbox> LobbyAgent::open(StoredMatch match, Opened opened,
                                              std::weak_ptr<LobbyMailbox> /*lobby*/,
                                              Instant /*now*/) {
  const std::string& id = match.id();
  const BySeat<PlayerId> players{match.player(Seat::first), match.player(Seat::second)};
  if (opened == Opened::by_pairing) {
    office_.hatch.post([this, id = id, players] {
      std::vector<NodeId> near;
      for (const Seat seat : both_seats) {
        const auto found = newest_.find(players[seat]);
        if (found != newest_.end()) near.push_back(found->second->node);
      }
      placements_.place(id, false, near);
    });
  }
  return std::make_shared<FarRoom>(*this, office_.hatch, id);
}

void LobbyAgent::resume(Inheritance inheritance) {
  spdlog::info("this node has the lobby, with {} live matches", inheritance.matches.size());
  to_lobby::Resume resume{.challenges = std::move(inheritance.challenges)};
  for (OwnedMatch& one : inheritance.matches) {
    // The lobby sets the others aside.
    if (!one.match.result && !damage_in(one.match))
      placements_.place(one.match.id(), true, {one.owner});
    resume.matches.push_back(std::move(one.match));
  }
  lobby_->post(std::move(resume));
  auto early = *std::exchange(early_, std::nullopt);
  for (auto& [from, letter] : early) {
    if (office_.exchange.has(from)) on(from, letter);
  }
}

void LobbyAgent::arrive(NodeId from, const Letter& letter) {
  const auto visitor = std::make_shared<StandIn>(*this, from, letter);
  if (visitor->rank == 0) {
    visitor->rank = ++last_rank_;
    office_.about_visitor(from, visitor->number).set_rank(visitor->rank);
  }
  // The last lobby may have gone before it could say so.
  std::shared_ptr<StandIn>& newest = newest_[visitor->player];
  if (newest && newest->rank > visitor->rank) return visitor->refuse(replaced_error());
  newest = visitors_[{from, visitor->number}] = visitor;
  lobby_->post(to_lobby::Arrival{visitor, account_in(letter.arrival()), {}, serving(*visitor)});
}

void LobbyAgent::depart(const std::shared_ptr<StandIn>& visitor) {
  lobby_->post(to_lobby::Departure{visitor, visitor->player});
  const auto newest = newest_.find(visitor->player);
  if (newest != newest_.end() && newest->second == visitor) newest_.erase(newest);
  visitors_.erase({visitor->node, visitor->number});
}

Ticket LobbyAgent::serving(const StandIn& visitor) const {
  return office_.hatch.ticket([this, node = visitor.node, number = visitor.number] {
    office_.about_visitor(node, number).mutable_served();
  });
}

}  // namespace tilebout::server::cluster
