#include "server/cluster/room_host.hpp"

#include <spdlog/spdlog.h>

#include "proto/events.hpp"
#include "server/core/storage/damage.hpp"

namespace tilebout::server::cluster {

// For all of one room's viewers on one node. It runs on the room's strand.
class RoomHost::RemoteViewers final : public ViewerSink {
 public:
  RemoteViewers(NodeContext& node, NodeId to, std::string match_id)
      : node_(node), strand_(node.strand), to_(to), match_id_(std::move(match_id)) {}

  void relay(std::uint64_t stay, const Announcement& announcement) override {
    const wire::hot::Delta* delta = announcement.delta();
    if (delta == nullptr) {
      strand_.post([&node = node_, to = to_, stay, news = *announcement.message()] {
        *node.about_stay(to, stay).mutable_news() = news;
      });
    } else if (std::exchange(last_seq_, delta->event.seq) != delta->event.seq) {
      strand_.post([&node = node_, to = to_, id = match_id_, what = *delta] {
        wire::write_event(what.event, what.mode, what.move_id,
                          *node.about_match(to, id).mutable_event());
      });
    }
  }

 private:
  NodeContext& node_;
  const NodeStrand strand_;
  const NodeId to_;
  const std::string match_id_;
  std::uint32_t last_seq_ = 0;
};

void RoomHost::on_assignment(const NodeMessage& message) {
  const std::string& id = message.match_id();
  if (const auto found = matches_.find(id); found != matches_.end()) {
    if (found->second.room) to_lobby(id).set_owned(node_.peers.self());
    return;
  }
  if (halted_) return;  // The lobby tries elsewhere once this node has gone.
  matches_[id];
  const Opened opened = message.commission().resumed() ? Opened::by_restart : Opened::by_pairing;
  node_.transact([id](NodeRegistry& registry, Store& /*its*/) { return registry.claim(id); },
                 [this, id, opened](auto claimed) { open(id, opened, std::move(claimed)); });
}

void RoomHost::on_absent(const NodeMessage& message) {
  const Match* match = with_room(message.match_id());
  const auto seat = wire::seat_from(message.absent());
  if (match != nullptr && seat) match->room->post(to_room::Absent{*seat});
}

void RoomHost::on_call_off(const NodeMessage& message) {
  if (const Match* match = with_room(message.match_id())) match->room->post(to_room::CallOff{});
}

void RoomHost::on_withdrawal(const NodeMessage& message) {
  const Match* match = with_room(message.match_id());
  const auto seat = wire::seat_from(message.withdrawal().seat());
  if (match == nullptr || !seat) return;
  match->room->post(to_room::Withdraw{*seat, message.withdrawal().even_in_play()});
}

void RoomHost::on_new_name(const NodeMessage& message) {
  const Match* match = with_room(message.match_id());
  const auto seat = wire::seat_from(message.new_name().seat());
  if (match != nullptr && seat)
    match->room->post(to_room::Rename{*seat, message.new_name().name()});
}

// A match that is not here has ended, as the lobby will say.
void RoomHost::on_entry(NodeId from, const NodeMessage& message) {
  Match* const found = with_room(message.match_id());
  if (found == nullptr) return;
  Match& match = *found;
  const StayKey key{from, message.stay()};
  const std::optional<Seat> seat = seat_in(message.entry());
  if (seat) {
    SeatHolder loser{key, message.entry().rank()};
    if (loser.rank >= match.seats[*seat].rank) std::swap(loser, match.seats[*seat]);
    node_.about_stay(loser.stay.first, loser.stay.second).mutable_displaced();
    if (loser.stay == key) return;
  }
  std::shared_ptr<ViewerSink>& sink = match.sinks[from];
  if (!sink) sink = std::make_shared<RemoteViewers>(node_, from, message.match_id());
  const Stay& stay = stays_[key] = {message.match_id(), {sink, message.stay()}};
  match.room->post(to_room::Enter{stay.viewer, seat});
  check_touch(match);
}

void RoomHost::on_action(NodeId from, NodeMessage& message) {
  const auto found = stays_.find({from, message.stay()});
  const Match* match = found != stays_.end() ? with_room(found->second.match_id) : nullptr;
  if (match == nullptr) return;
  to_room::Request request{found->second.viewer, std::move(*message.mutable_action())};
  if (!request.message.has_move()) {
    request.ticket = node_.strand.ticket(
        [this, from, stay = message.stay()] { node_.about_stay(from, stay).mutable_answered(); });
  }
  match->room->dispatch(std::move(request));
}

void RoomHost::touch_changed() {
  for (auto& [id, match] : matches_) check_touch(match);
}

void RoomHost::node_gone(NodeId node) {
  const auto end = stays_.lower_bound({node + 1, 0});
  for (auto next = stays_.lower_bound({node, 0}); next != end;) end_stay(next++->first, true);
}

void RoomHost::halt(const Halt& halt) {
  halted_ = true;
  for (const auto& [id, match] : matches_) {
    if (match.room) match.room->post(halt);
  }
}

void RoomHost::open(const std::string& id, Opened opened, std::optional<OwnedMatch> claimed) {
  matches_.erase(id);
  if (halted_) return;
  if (!lobby_) {
    lobby_ = std::make_shared<Proxy<LobbyMessage>>(node_.strand, [this](const LobbyMessage& mail) {
      const auto& over = std::get<to_lobby::MatchOver>(mail);
      report(over.match_id, ending_of(over));
    });
  }
  if (!claimed || (claimed->owner == 0 && !claimed->match.result)) {
    spdlog::error("match {} cannot go on: its row is missing", id);
    pb::Ending ending;
    *ending.mutable_result() = set_aside_result();
    return report(id, std::move(ending));
  }
  if (claimed->match.result) return look_up_ending(claimed->match);
  if (claimed->owner == node_.peers.self()) {
    auto room = rooms_.open(std::move(claimed->match), opened, lobby_, node_.now);
    check_touch(matches_[id] = {std::move(room)});
  }
  to_lobby(id).set_owned(claimed->owner);
}

// It ended while the lobby was moving.
void RoomHost::look_up_ending(const StoredMatch& match) {
  const auto look_up = [&games = node_.context.finished_games, match](StoreReader& reader) {
    pb::Ending ending;
    try {
      *ending.mutable_last_view() = games.of(match, reader)->last_view(match);
      *ending.mutable_result() = *match.result;
    } catch (const DamagedMatch& /*and so it cannot be shown*/) {
      *ending.mutable_result() = set_aside_result();
    }
    return ending;
  };
  matches_[match.id()];
  node_.context.storage.read(Requester::for_server("endings"), look_up,
                             node_.strand.wrap([this, match](std::optional<pb::Ending> ending) {
                               if (ending) return report(match.id(), std::move(*ending));
                               node_.retries.emplace_back([this, match] { look_up_ending(match); });
                             }));
}

void RoomHost::report(const std::string& id, pb::Ending ending) {
  *to_lobby(id).mutable_over() = std::move(ending);
  matches_.erase(id);
}

void RoomHost::end_stay(StayKey key, bool blameless) {
  const auto ended = stays_.extract(key);
  Match* const found = ended ? with_room(ended.mapped().match_id) : nullptr;
  if (found == nullptr) return;
  Match& match = *found;
  match.room->post(to_room::Leave{ended.mapped().viewer, blameless});
  for (const Seat seat : both_seats) {
    if (match.seats[seat].stay == key) match.seats[seat] = {};
  }
  check_touch(match);
}

// Null unless its room is open here.
RoomHost::Match* RoomHost::with_room(const std::string& id) {
  const auto found = matches_.find(id);
  return found != matches_.end() && found->second.room ? &found->second : nullptr;
}

void RoomHost::check_touch(Match& match) const {
  const Peers& peers = node_.peers;
  std::optional<Instant> since;
  if (!peers.in_touch(peers.self())) since = node_.now;
  for (const Seat seat : both_seats) {
    const NodeId node = match.seats[seat].stay.first;
    if (node == 0 || node == peers.self() || peers.in_touch(node)) continue;
    since = sooner(since, std::optional{peers.last_heard(node).value_or(node_.now)});
  }
  if (match.room && std::exchange(match.out_of_touch, since.has_value()) != since.has_value()) {
    match.room->post(to_room::OutOfTouch{since});
  }
}

NodeMessage& RoomHost::to_lobby(const std::string& id) {
  return node_.about_match(node_.peers.lobby(), id);
}

}  // namespace tilebout::server::cluster
