#pragma once

#include <cstdint>

#include "engine/board.hpp"

namespace tilebout {

// Two uniform random words: `a` picks a cell and `b` a tile.
struct Draw {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
};

struct Spawn {
  int cell = 0;
  Cell content;
};

// The empty cell that a draw picks. The board must have one.
[[nodiscard]] int pick_empty_cell(const Board& board, Draw draw);

// A 2, or one time in ten a 4, on any empty cell.
[[nodiscard]] Spawn classic_spawn(const Board& board, Draw draw);

}  // namespace tilebout
