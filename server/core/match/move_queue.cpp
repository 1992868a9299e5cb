#include "server/core/match/move_queue.hpp"

#include <algorithm>
#include <utility>

#include "proto/convert.hpp"
#include "server/core/base/play_limits.hpp"

namespace tilebout::server {

void MoveQueue::add(Seat seat, const v1::Move& move, MatchTime now) {
  std::vector<WaitingMove>& waiting = waiting_[seat];
  const std::uint32_t last_id = waiting.empty() ? record_.last_move_id(seat) : waiting.back().id;
  if (move.id() <= last_id) return reject(seat, move.id(), v1::REJECTION_DUPLICATE);
  if (waiting.size() >= play_limits::max_waiting_moves) {
    return reject(seat, move.id(), v1::REJECTION_TOO_FAST);
  }
  waiting.push_back({move.id(), wire::direction_from(move.direction()).value(), now});
}

// A waiting move is stamped with the time at which it was due, so a late timer costs nobody.
void MoveQueue::play_until(MatchTime now, Instant instant) {
  const bool none_waits = waiting_.first.empty() && waiting_.second.empty();
  if (none_waits && now < record_.next_due()) return;
  while (!record_.position().outcome) {
    const MatchTime first = due(Seat::first);
    const MatchTime move_at = std::min(first, due(Seat::second));
    const MatchTime next = std::min(move_at, now);
    if (next >= record_.next_due()) announce(record_.advance_to(next), 0, instant);
    if (move_at > now || record_.position().outcome) break;
    apply_next(move_at == first ? Seat::first : Seat::second, move_at, instant);
  }
}

void MoveQueue::reject_all() {
  for (const Seat seat : both_seats) {
    for (const WaitingMove& move : std::exchange(waiting_[seat], {})) {
      reject(seat, move.id, v1::REJECTION_NOT_PLAYING);
    }
  }
}

MatchTime MoveQueue::next_due() const {
  return std::min({due(Seat::first), due(Seat::second), record_.next_due()});
}

void MoveQueue::apply_next(Seat seat, MatchTime at, Instant instant) {
  std::vector<WaitingMove>& waiting = waiting_[seat];
  const WaitingMove move = waiting.front();
  waiting.erase(waiting.begin());

  auto events = record_.play(seat, move.direction, move.id, at);
  if (events) {
    announce(std::move(*events), move.id, instant);
  } else if (events.error() == Refusal::not_your_turn) {
    reject(seat, move.id, v1::REJECTION_NOT_YOUR_TURN);
  } else {
    TILEBOUT_CHECK(events.error() == Refusal::no_change);
    reject(seat, move.id, v1::REJECTION_NO_CHANGE);
  }
  // The next in line cannot have its turn before this one did.
  if (!waiting.empty()) waiting.front().arrived_at = std::max(waiting.front().arrived_at, at);
}

void MoveQueue::announce(MatchRecord::Events events, std::uint32_t move_id, Instant instant) {
  for (Event& event : events) {
    announcer_.to_all({std::move(event), record_.position().rules.mode, move_id}, instant);
  }
}

void MoveQueue::reject(Seat seat, std::uint32_t id, v1::Rejection reason) const {
  seats_.tell(seat, say::rejected(id, reason));
}

// The largest time stands for never.
MatchTime MoveQueue::due(Seat seat) const {
  if (waiting_[seat].empty()) return MatchTime::max();
  return std::max(waiting_[seat].front().arrived_at, record_.position().earliest_move(seat));
}

}  // namespace tilebout::server
