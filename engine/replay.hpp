#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/match.hpp"

namespace tilebout {

struct TimedMove {
  Seat seat = Seat::first;
  Direction direction = Direction::left;
  MatchTime at{};
};

// What someone claims about a finished match. `verify` says whether it is true.
struct Replay {
  Rules rules;
  std::string commitment;
  std::string seed;
  BySeat<std::string> entropy;
  std::vector<TimedMove> moves;
  Outcome outcome;
  BySeat<Score> scores;
};

struct Difference {
  std::string message;
};

// Sees the start, with no event, and then each event with the position just after it.
using ReplayObserver = std::function<void(const Position&, const Event*)>;

// Checks the seed against its commitment and plays the match again. Gives the final position, or
// the first point at which the replay departs from the rules.
Result<Position, Difference> verify(const Replay& replay, const ReplayObserver& observe = {});

// The position after `event`, worked out from the event alone, as a client must. The event's
// cells have to be on the board.
[[nodiscard]] Position after_event(Position position, const Event& event);

// As in "seat 1 wins (idle) at 20000 ms".
[[nodiscard]] std::string to_string(const Outcome& outcome);

}  // namespace tilebout
