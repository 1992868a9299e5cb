#include "engine/position.hpp"

#include <algorithm>

namespace tilebout {

std::string_view name_of(EndReason reason) {
  static constexpr std::array<std::string_view, 7> names{"target",   "locked",  "time",   "idle",
                                                         "resigned", "aborted", "forfeit"};
  return names.at(static_cast<std::size_t>(reason));
}

Seat Position::board_owner(Seat seat) const {
  return traits_of(rules.mode).takes_turns ? Seat::first : seat;
}

std::optional<Seat> Position::leader() const {
  if (scores.first == scores.second) return std::nullopt;
  return scores.first > scores.second ? Seat::first : Seat::second;
}

bool Position::can_move(Seat seat) const {
  if (outcome || (traits_of(rules.mode).takes_turns && seat != turn)) return false;
  return !is_locked(board_of(seat));
}

MatchTime Position::earliest_move(Seat seat) const {
  return moved_at[seat] ? *moved_at[seat] + rules.move_interval : MatchTime{};
}

MatchTime Position::waiting_since(Seat seat) const {
  return moved_at[traits_of(rules.mode).takes_turns ? other(seat) : seat].value_or(MatchTime{});
}

std::optional<MatchTime> Position::move_deadline(Seat seat) const {
  if (!can_move(seat)) return std::nullopt;
  return waiting_since(seat) + rules.idle_limit.value_or(clocks[seat]);
}

MatchTime Position::clock_at(Seat seat, MatchTime now) const {
  if (seat != turn) return clocks[seat];
  return std::max(clocks[seat] - (now - waiting_since(seat)), MatchTime{});
}

}  // namespace tilebout
