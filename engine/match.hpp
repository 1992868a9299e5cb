#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/chance.hpp"
#include "engine/direction.hpp"
#include "engine/position.hpp"

namespace tilebout {

// A value. Each transition below returns the next one, and takes the time as an argument.
struct Match {
  Position position;
  Chance chance;
  std::array<std::uint32_t, 4> draws{};  // How many each stream has given.
};

struct CellChange {
  int cell = 0;
  Cell content;

  friend bool operator==(CellChange, CellChange) = default;
};

// A move with its spawn, or one falling stone, and how things stand after it.
struct Event {
  std::uint32_t seq = 0;
  MatchTime at{};
  Seat seat = Seat::first;
  std::optional<Direction> direction;  // Absent for a stone.
  std::vector<CellChange> changes;     // In cell order.
  int placed_cell = 0;
  Score score = 0;
  BySeat<int> incoming;
  BySeat<MatchTime> clocks;
  Seat turn = Seat::first;

  friend bool operator==(const Event&, const Event&) = default;
};

struct Step {
  Match match;
  std::vector<Event> events;
};

enum class Refusal : std::uint8_t {
  over,
  too_soon,  // Before the last event, or faster than the pace.
  not_your_turn,
  no_change,
};

// `rules` are standard ones or come from `make_rules`.
[[nodiscard]] Match start_match(const Rules& rules, const Chance& chance);

// When the clock next has something to do, if nobody moves. The match must not be over.
[[nodiscard]] MatchTime next_due(const Match& match);

// Lets happen whatever the clock has due at or before `now`.
[[nodiscard]] Step advance_to(const Match& match, MatchTime now);

// Advances to `now`, moves, and drops any stone that was waiting for room.
Result<Step, Refusal> play(const Match& match, Seat seat, Direction direction, MatchTime now);

// `play` without the copy, for a caller that has no use for the match as it was. The events are
// appended. After a refusal the match has still advanced to `now`.
[[nodiscard]] std::optional<Refusal> play_in_place(Match& match, Seat seat, Direction direction,
                                                   MatchTime now, std::vector<Event>& events);

// These three advance to `now` first. If that ends the match, its outcome stands.
[[nodiscard]] Step resign(const Match& match, Seat seat, MatchTime now);
[[nodiscard]] Step forfeit(const Match& match, Seat seat, MatchTime now);
[[nodiscard]] Step abandon(const Match& match, MatchTime now);

}  // namespace tilebout
