#pragma once

#include <array>
#include <bit>

#include "engine/grid4.hpp"
#include "engine/modes/battle.hpp"

// What a search needs of a grid, once for Grid4 and once for a Board of any size. Not public.
namespace tilebout::bots {

// What of a slide matters in the game at hand. The rest is not worked out.
struct Stakes {
  bool points = false;
  bool stones = false;
  bool volleys = false;  // Larger tiles throw more stones.
  int winning_rank = 0;  // 0 when no tile wins.
};

template <class Grid>
struct Option {
  Grid grid;
  float points = 0;
  int throws = 0;  // Stones, if the mover is loaded.
  bool wins = false;
};

// A tile throws one stone for each of the sizes that it has reached, and one more.
inline int volley_of(Grid4 merged) {
  int stones = std::popcount(merged.cells_from_rank(battle::smallest_throwing_rank));
  for (int rank = battle::smallest_throwing_rank;
       stones > 0 && rank <= battle::heaviest_throwing_rank; ++rank) {
    stones += std::popcount(merged.cells_from_rank(rank));
  }
  return stones;
}

inline int throws_of(const Slide& slide, const Stakes& stakes) {
  if (!stakes.stones) return 0;
  return stakes.volleys ? battle::volley_of(slide) : battle::throws_of(slide);
}

struct Census {
  int empty = 0;
  int stones = 0;
};

inline Census census_of(Grid4 grid) {
  const int empty = std::popcount(grid.empty_cells());
  return {empty, 16 - empty - std::popcount(grid.cells_from_rank(1))};
}

inline Census census_of(const Board& board) {
  Census census{board.empty_count()};
  for (int cell = 0; cell < board.cell_count(); ++cell)
    census.stones += board[cell].is_stone() ? 1 : 0;
  return census;
}

// Calls `visit(direction, option)` for each slide that changes the grid.
template <class Visit>
void for_each_option(Grid4 grid, const Stakes& stakes, Visit visit) {
  grid.for_each_slide([&](Direction direction, const Grid4::Slide& slide) {
    Option<Grid4> option{slide.grid};
    if (stakes.points) option.points = static_cast<float>(slide.gained());
    if (stakes.stones) {
      option.grid = slide.grid.crushed_by(slide.merged, battle::smallest_crushing_rank);
      option.throws =
          stakes.volleys
              ? volley_of(slide.merged)
              : std::popcount(slide.merged.cells_from_rank(battle::smallest_throwing_rank));
    }
    option.wins = stakes.winning_rank > 0 && slide.grid.cells_from_rank(stakes.winning_rank) != 0;
    visit(direction, option);
  });
}

template <class Visit>
void for_each_option(const Board& board, const Stakes& stakes, Visit visit) {
  for (const Direction direction : all_directions) {
    const Slide slide = move(board, direction);
    if (!slide.changed) continue;
    visit(direction,
          Option<Board>{stakes.stones ? battle::crushed(slide) : slide.board,
                        stakes.points ? static_cast<float>(slide.gained) : 0,
                        throws_of(slide, stakes),
                        stakes.winning_rank > 0 &&
                            is_won(slide.board, std::int64_t{1} << stakes.winning_rank)});
  }
}

// The empty cells on which a search lets a tile land.
struct Landings {
  std::array<std::uint8_t, Grid4::cells> cells;
  int count = 0;
};

inline Landings landings_on(Grid4 grid) {
  Landings landings;
  for (unsigned empty = grid.empty_cells(); empty != 0; empty &= empty - 1) {
    landings.cells[landings.count++] = static_cast<std::uint8_t>(std::countr_zero(empty));
  }
  return landings;
}

// On a roomy board it matters little where a tile lands, so a spread of cells stands for all.
inline Landings landings_on(const Board& board) {
  constexpr int most = 6;
  const int stride = (board.empty_count() + most - 1) / most;
  Landings landings;
  for (int cell = 0, seen = 0; cell < board.cell_count(); ++cell) {
    if (!board[cell].is_empty() || seen++ % stride != 0) continue;
    landings.cells[landings.count++] = static_cast<std::uint8_t>(cell);
  }
  return landings;
}

// Of trying a grid's four slides, in units of Grid4's.
inline int cost_of(Grid4 /*grid*/) { return 1; }
inline int cost_of(const Board& board) { return 2 + board.cell_count() / 2; }

}  // namespace tilebout::bots
