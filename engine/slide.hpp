#pragma once

#include <bitset>
#include <vector>

#include "engine/board.hpp"
#include "engine/direction.hpp"

namespace tilebout {

struct Slide {
  Board board;
  Score gained = 0;
  bool changed = false;
  std::bitset<Board::max_cells> merged;  // The cells that hold a tile made by this slide.
};

// Pushes everything as far as it goes. Nothing spawns.
[[nodiscard]] Slide move(const Board& board, Direction direction);
[[nodiscard]] Slide move_left(const Board& board);

// The directions that change the board, in the order of `all_directions`.
[[nodiscard]] std::vector<Direction> legal_moves(const Board& board);

struct Motion {
  int from = 0;
  int to = 0;

  friend bool operator==(Motion, Motion) = default;
};

// Where each tile and stone ends up, whether it moves or not. For drawing a slide.
[[nodiscard]] std::vector<Motion> motions(const Board& board, Direction direction);

}  // namespace tilebout
