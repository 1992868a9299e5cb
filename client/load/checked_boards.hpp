#pragma once

#include <optional>

#include "engine/direction.hpp"
#include "engine/position.hpp"
#include "tilebout/v1/server.pb.h"

// Games as the server's deltas give them. Each delta must be the next, and be the engine's slide
// with one new tile, or else a stone that falls in a battle. Any other throws client::Failure.
namespace tilebout::load {

// A race or a battle. A Mirror would keep all the deltas, which a crowd has no room for.
class CheckedMatch {
 public:
  void reset(const v1::Snapshot& snapshot);
  void apply(const v1::Delta& delta);

  [[nodiscard]] const Board& board_of(Seat seat) const { return boards_[seat]; }
  [[nodiscard]] bool has_stones() const { return has_stones_; }

 private:
  std::uint32_t seq_ = 0;
  bool has_stones_ = false;
  BySeat<Score> scores_;
  BySeat<Board> boards_;
};

// A solo run on 4 x 4.
class CheckedRun {
 public:
  void reset(const v1::RunState& state);
  void apply(const v1::RunDelta& delta);

  [[nodiscard]] const Board& board() const { return board_; }

 private:
  std::uint32_t moves_ = 0;
  Score score_ = 0;
  Board board_;
};

// As a beginner plays: into one corner, by the better of two ways, while either moves anything.
[[nodiscard]] std::optional<Direction> beginners_move(const Board& board);

}  // namespace tilebout::load
