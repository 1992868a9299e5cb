#include "engine/modes/referee.hpp"

#include <algorithm>

namespace tilebout {

MatchTime time_of(const Due& due) {
  return std::visit([](const auto& what) { return what.at; }, due);
}

Outcome outcome_by_clock(const Position& position) {
  const MatchTime limit = position.rules.time_limit;
  const MatchTime first = position.move_deadline(Seat::first).value_or(MatchTime::max());
  const MatchTime second = position.move_deadline(Seat::second).value_or(MatchTime::max());
  if (limit <= std::min(first, second)) return {position.leader(), EndReason::time, limit};
  if (first == second) return {std::nullopt, EndReason::idle, first};
  return {first < second ? Seat::second : Seat::first, EndReason::idle, std::min(first, second)};
}

}  // namespace tilebout
