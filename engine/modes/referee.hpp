#pragma once

#include <optional>
#include <variant>

#include "engine/position.hpp"
#include "engine/slide.hpp"

namespace tilebout {

struct StoneFall {
  Seat seat;
  MatchTime at;
};

// What the clock will do next if nobody moves.
using Due = std::variant<StoneFall, Outcome>;

[[nodiscard]] MatchTime time_of(const Due& due);

// How the play of one mode differs from the others. Not public. Referees hold no state.
class Referee {
 public:
  // Applies what follows from a slide besides its score, and returns the board to spawn on.
  virtual Board settle(Position& position, Seat seat, const Slide& slide, MatchTime now) const = 0;

  // Whether the event that just changed the board of `seat` ends the match.
  [[nodiscard]] virtual std::optional<Outcome> judge(const Position& position, Seat seat) const = 0;

  [[nodiscard]] virtual Due next_due(const Position& position) const = 0;

 protected:
  ~Referee() = default;
};

// For modes with own boards: the time limit, unless a seat reaches the idle limit before it.
[[nodiscard]] Outcome outcome_by_clock(const Position& position);

}  // namespace tilebout
