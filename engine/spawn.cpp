#include "engine/spawn.hpp"

#include "engine/odds.hpp"

namespace tilebout {
namespace {

// Maps a uniform word onto 0 to `count` - 1.
int scale(std::uint32_t word, int count) {
  return static_cast<int>((word * static_cast<std::uint64_t>(count)) >> 32);
}

}  // namespace

int pick_empty_cell(const Board& board, Draw draw) {
  const int empty = board.empty_count();
  TILEBOUT_CHECK(empty > 0);
  int to_skip = scale(draw.a, empty);
  for (int cell = 0;; ++cell) {
    if (board[cell].is_empty() && to_skip-- == 0) return cell;
  }
}

Spawn classic_spawn(const Board& board, Draw draw) {
  return {pick_empty_cell(board, draw),
          scale(draw.b, spawns_per_four) == 0 ? Cell::four() : Cell::two()};
}

}  // namespace tilebout
