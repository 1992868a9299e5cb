#include "server/cluster/room_agent.hpp"

#include <spdlog/spdlog.h>

#include "proto/events.hpp"
#include "server/core/damage.hpp"

namespace tilebout::server::cluster {

// For all of one room's viewers on one node. It runs on the room's strand.
class RoomAgent::FarOutlet final : public Outlet {
 public:
  FarOutlet(Office& office, NodeId node, std::string match_id)
      : office_(office), hatch_(office.hatch), node_(node), match_id_(std::move(match_id)) {}

  void relay(std::uint64_t stay, const Announcement& announcement) override {
    const wire::hot::Delta* delta = announcement.delta();
    if (delta == nullptr) {
      hatch_.post([&office = office_, to = node_, stay, news = *announcement.message()] {
        *office.about_stay(to, stay).mutable_news() = news;
      });
    } else if (std::exchange(last_seq_, delta->event.seq) != delta->event.seq) {
      hatch_.post([&office = office_, to = node_, id = match_id_, what = *delta] {
        wire::write_event(what.event, what.mode, what.move_id,
                          *office.about_match(to, id).mutable_event());
      });
    }
  }

 private:
  Office& office_;
  const Hatch hatch_;
  const NodeId node_;
  const std::string match_id_;
  std::uint32_t last_seq_ = 0;
};

void RoomAgent::on_commission(const Letter& letter) {
  const std::string& id = letter.match_id();
  if (const auto found = matches_.find(id); found != matches_.end()) {
    if (found->second.room) to_lobby(id).set_owned(office_.exchange.self());
    return;
  }
  if (halted_) return;  // The lobby tries elsewhere once this node has gone.
  matches_[id];
  const Opened opened = letter.commission().resumed() ? Opened::by_restart : Opened::by_pairing;
  office_.consult([id](Registry& registry, Store& /*its*/) { return registry.claim(id); },
                  [this, id, opened](auto claimed) { open(id, opened, std::move(claimed)); });
}

void RoomAgent::on_absent(const Letter& letter) {
  const Match* match = with_room(letter.match_id());
  const auto seat = wire::seat_from(letter.absent());
  if (match != nullptr && seat) match->room->post(to_room::Absent{*seat});
}

void RoomAgent::on_call_off(const Letter& letter) {
  if (const Match* match = with_room(letter.match_id())) match->room->post(to_room::CallOff{});
}

// A match that is not here has ended, as the lobby will say.
void RoomAgent::on_entry(NodeId from, const Letter& letter) {
  Match* const found = with_room(letter.match_id());
  if (found == nullptr) return;
  Match& match = *found;
  const StayKey key{from, letter.stay()};
  const std::optional<Seat> seat = seat_in(letter.entry());
  if (seat) {
    Sitter loser{key, letter.entry().rank()};
    if (loser.rank >= match.seats[*seat].rank) std::swap(loser, match.seats[*seat]);
    office_.about_stay(loser.stay.first, loser.stay.second).mutable_displaced();
    if (loser.stay == key) return;
  }
  std::shared_ptr<Outlet>& outlet = match.outlets[from];
  if (!outlet) outlet = std::make_shared<FarOutlet>(office_, from, letter.match_id());
  const Stay& stay = stays_[key] = {letter.match_id(), {outlet, letter.stay()}};
  match.room->post(to_room::Enter{stay.viewer, seat});
  check_touch(match);
}

void RoomAgent::on_action(NodeId from, Letter& letter) {
  const auto found = stays_.find({from, letter.stay()});
  const Match* match = found != stays_.end() ? with_room(found->second.match_id) : nullptr;
  if (match == nullptr) return;
  to_room::Request request{found->second.viewer, std::move(*letter.mutable_action())};
  if (!request.message.has_move()) {
    request.ticket = office_.hatch.ticket(
        [this, from, stay = letter.stay()] { office_.about_stay(from, stay).mutable_answered(); });
  }
  match->room->dispatch(std::move(request));
}

void RoomAgent::touch_changed() {
  for (auto& [id, match] : matches_) check_touch(match);
}

void RoomAgent::node_gone(NodeId node) {
  const auto end = stays_.lower_bound({node + 1, 0});
  for (auto next = stays_.lower_bound({node, 0}); next != end;) end_stay(next++->first, true);
}

void RoomAgent::halt(const Halt& halt) {
  halted_ = true;
  for (const auto& [id, match] : matches_) {
    if (match.room) match.room->post(halt);
  }
}

void RoomAgent::open(const std::string& id, Opened opened, std::optional<OwnedMatch> claimed) {
  matches_.erase(id);
  if (halted_) return;
  if (!lobby_) {
    lobby_ = std::make_shared<Proxy<LobbyMessage>>(office_.hatch, [this](const LobbyMessage& mail) {
      const auto& over = std::get<to_lobby::MatchOver>(mail);
      report(over.match_id, ending_of(over));
    });
  }
  if (!claimed || (claimed->owner == 0 && !claimed->match.result)) {
    spdlog::error("match {} cannot go on: its row is missing", id);
    post::Ending ending;
    *ending.mutable_result() = set_aside_result();
    return report(id, std::move(ending));
  }
  if (claimed->match.result) return look_up_ending(claimed->match);
  if (claimed->owner == office_.exchange.self()) {
    auto room = rooms_.open(std::move(claimed->match), opened, lobby_, office_.now);
    check_touch(matches_[id] = {std::move(room)});
  }
  to_lobby(id).set_owned(claimed->owner);
}

// It ended while the lobby was moving.
void RoomAgent::look_up_ending(const StoredMatch& match) {
  const auto look_up = [&games = office_.context.finished_games, match](Archive& archive) {
    post::Ending ending;
    try {
      *ending.mutable_last_view() = games.of(match, archive)->last_view(match);
      *ending.mutable_result() = *match.result;
    } catch (const DamagedMatch& /*and so it cannot be shown*/) {
      *ending.mutable_result() = set_aside_result();
    }
    return ending;
  };
  matches_[match.id()];
  office_.context.storage.read(
      Asker::for_server("endings"), look_up,
      office_.hatch.wrap([this, match](std::optional<post::Ending> ending) {
        if (ending) return report(match.id(), std::move(*ending));
        office_.retries.emplace_back([this, match] { look_up_ending(match); });
      }));
}

void RoomAgent::report(const std::string& id, post::Ending ending) {
  *to_lobby(id).mutable_over() = std::move(ending);
  matches_.erase(id);
}

void RoomAgent::end_stay(StayKey key, bool blameless) {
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
RoomAgent::Match* RoomAgent::with_room(const std::string& id) {
  const auto found = matches_.find(id);
  return found != matches_.end() && found->second.room ? &found->second : nullptr;
}

void RoomAgent::check_touch(Match& match) const {
  const Exchange& exchange = office_.exchange;
  std::optional<Instant> since;
  if (!exchange.in_touch(exchange.self())) since = office_.now;
  for (const Seat seat : both_seats) {
    const NodeId node = match.seats[seat].stay.first;
    if (node == 0 || node == exchange.self() || exchange.in_touch(node)) continue;
    since = sooner(since, std::optional{exchange.last_heard(node).value_or(office_.now)});
  }
  if (match.room && std::exchange(match.out_of_touch, since.has_value()) != since.has_value()) {
    match.room->post(to_room::OutOfTouch{since});
  }
}

Letter& RoomAgent::to_lobby(const std::string& id) {
  return office_.about_match(office_.exchange.lobby(), id);
}

}  // namespace tilebout::server::cluster
