// The part of Room that takes moves, paces them and applies them.

#include <algorithm>

#include "proto/convert.hpp"
#include "server/core/room.hpp"

namespace tilebout::server {

void Room::accept_move(Seat seat, const v1::Move& move) {
  std::vector<WaitingMove>& waiting = chairs_[seat].waiting;
  const std::uint32_t last_id = waiting.empty() ? record_.last_move_id(seat) : waiting.back().id;
  if (!in_play()) return reject(seat, move.id(), v1::REJECTION_NOT_PLAYING);
  if (move.id() <= last_id) return reject(seat, move.id(), v1::REJECTION_DUPLICATE);
  if (waiting.size() >= max_waiting_moves) return reject(seat, move.id(), v1::REJECTION_TOO_FAST);

  waiting.push_back({move.id(), wire::direction_from(move.direction()).value(), clock_.read(now_)});
  play_what_is_due();
}

void Room::on(to_room::HouseMoved moved) {
  house_thinking_ = false;
  if (!moved.direction) return;
  v1::Move move;
  move.set_id(record_.last_move_id(house_->seat) + 1);
  move.set_direction(wire::to_wire(*moved.direction));
  accept_move(house_->seat, move);
}

// A waiting move is stamped with the time at which it was due, so a late timer costs nobody.
void Room::play_what_is_due() {
  const MatchTime now = clock_.read(now_);
  const bool none_waits = chairs_.first.waiting.empty() && chairs_.second.waiting.empty();
  if (none_waits && now < record_.next_due()) return;
  while (!record_.position().outcome) {
    const std::optional<MatchTime> first = waiting_move_due(Seat::first);
    const std::optional<MatchTime> due = sooner(first, waiting_move_due(Seat::second));
    const bool move_is_due = due && *due <= now;
    const MatchTime next = move_is_due ? *due : now;
    if (next >= record_.next_due()) announce(record_.advance_to(next), 0);
    if (!move_is_due || record_.position().outcome) break;
    apply_waiting_move(due == first ? Seat::first : Seat::second, *due);
  }
  if (record_.position().outcome) begin(Phase::ending);
}

void Room::apply_waiting_move(Seat seat, MatchTime at) {
  std::vector<WaitingMove>& waiting = chairs_[seat].waiting;
  const WaitingMove move = waiting.front();
  waiting.erase(waiting.begin());

  auto events = record_.play(seat, move.direction, move.id, at);
  if (events) {
    announce(std::move(*events), move.id);
    if (house_ && house_->seat == seat) house_awaits_ = record_.log().size();
  } else if (events.error() == Refusal::not_your_turn) {
    reject(seat, move.id, v1::REJECTION_NOT_YOUR_TURN);
  } else {
    TILEBOUT_CHECK(events.error() == Refusal::no_change);
    reject(seat, move.id, v1::REJECTION_NO_CHANGE);
  }
  // The next in line cannot have its turn before this one did.
  if (!waiting.empty()) waiting.front().arrived_at = std::max(waiting.front().arrived_at, at);
}

void Room::announce(MatchRecord::Events events, std::uint32_t move_id) {
  for (Event& event : events) {
    announcer_.to_all({std::move(event), record_.position().rules.mode, move_id}, now_);
  }
}

void Room::reject(Seat seat, std::uint32_t id, v1::Rejection reason) {
  if (const auto& viewer = chairs_[seat].viewer) announcer_.to(*viewer, say::rejected(id, reason));
}

void Room::prompt_house() {
  const std::optional<MatchTime> due = house_due();
  if (!due || *due > clock_.read(now_)) return;
  house_thinking_ = true;
  context_.runtime.think(house_->strategy, record_.position(), house_->seat,
                         [room = self()](std::optional<Direction> direction) {
                           room->post(to_room::HouseMoved{direction});
                         });
}

std::optional<MatchTime> Room::waiting_move_due(Seat seat) const {
  const std::vector<WaitingMove>& waiting = chairs_[seat].waiting;
  if (waiting.empty()) return std::nullopt;
  return std::max(waiting.front().arrived_at, record_.position().earliest_move(seat));
}

std::optional<MatchTime> Room::house_due() const {
  if (!house_ || !in_play() || house_thinking_ || !chairs_[house_->seat].waiting.empty() ||
      scribe_.stored_size() < house_awaits_) {
    return std::nullopt;
  }
  return house_->wakes_at(record_.position());
}

std::optional<MatchTime> Room::play_due() const {
  return sooner(sooner(waiting_move_due(Seat::first), waiting_move_due(Seat::second)),
                sooner(house_due(), std::optional{record_.next_due()}));
}

}  // namespace tilebout::server
