#include "engine/grid4.hpp"

#include <gmock/gmock.h>

#include "engine/bots/heuristic.hpp"
#include "engine/dice.hpp"
#include "engine/modes/battle.hpp"
#include "tests/engine/every_row.hpp"
#include "tests/support/boards.hpp"

namespace tilebout::testing {
namespace {

// From nearly empty to full, with few kinds of tile so that many merge.
Board some_board(Dice& dice) {
  const std::uint64_t gaps = dice.roll() % 12;
  const std::uint64_t lowest = 1 + dice.roll() % 8;
  return Board{}.edited([&](std::span<Cell> cells) {
    for (Cell& cell : cells) {
      if (dice.roll() % 12 < gaps) continue;
      cell =
          dice.roll() % 6 == 0 ? Cell::stone() : *Cell::from_value(1 << (lowest + dice.roll() % 6));
    }
  });
}

TEST(Grid4, SlidesEveryPossibleRowAsThePlainBoardDoes) {
  const RowsCompared compared = compare_every_row();
  EXPECT_EQ(compared.difference, "");
  EXPECT_EQ(compared.rows, 12'960'000);
}

TEST(Grid4, SpawnsLocksAndIsJudgedAsThePlainBoardIs) {
  Dice dice{4};
  int locked = 0;
  for (int i = 0; i < 5'000; ++i) {
    const Board board = some_board(dice);
    const Grid4 grid{board};
    ASSERT_EQ(grid.is_locked(), is_locked(board)) << board;
    ASSERT_EQ(std::popcount(grid.empty_cells()), board.empty_count()) << board;
    ASSERT_NEAR(bots::promise_of(grid), bots::promise_of(board), 0.1) << board;
    locked += is_locked(board) ? 1 : 0;
    if (board.empty_count() == 0) continue;
    const Draw draw = dice.draw();
    const Spawn spawn = classic_spawn(board, draw);
    ASSERT_EQ(grid.spawned(draw).board(), board.with(spawn.cell, spawn.content));
  }
  EXPECT_GT(locked, 10);
}

TEST(Grid4, CrushesAndThrowsAsABattleDoes) {
  Dice dice{5};
  for (int i = 0; i < 5'000; ++i) {
    const Board board = some_board(dice);
    const Slide plain = move(board, all_directions.at(i % 4));
    const Grid4::Slide fast = Grid4{board}.slide(all_directions.at(i % 4));
    ASSERT_EQ(fast.grid.crushed_by(fast.merged, battle::smallest_crushing_rank).board(),
              battle::crushed(plain));
    ASSERT_EQ(std::popcount(fast.merged.cells_from_rank(battle::smallest_throwing_rank)),
              battle::throws_of(plain));
  }
}

}  // namespace
}  // namespace tilebout::testing
