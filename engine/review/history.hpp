#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/recording.hpp"
#include "engine/replay.hpp"

// A match and a solo game in one form, a move at a time. Not public.
namespace tilebout::review {

// A move with its spawn, or a falling stone.
struct Change {
  const Position& before;  // At the time of the change.
  const Position& after;
  Seat seat;
  std::optional<Direction> direction;  // Absent for a stone.
  int placed_cell;
};

class History {
 public:
  using Observer = std::function<void(const Change&)>;

  virtual ~History() = default;

  // After the changes that have been shown. It has no outcome.
  [[nodiscard]] virtual const Position& position() const = 0;

  // Shows move number `move`, from 0, with the stones around it. Moves must be asked for in order.
  virtual void show_move(std::size_t move, const Observer& observe) = 0;
};

// The replay must verify.
[[nodiscard]] std::unique_ptr<History> history_of(const Replay& replay);
[[nodiscard]] std::unique_ptr<History> history_of(const Recording& recording);

}  // namespace tilebout::review
