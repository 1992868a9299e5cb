// Each kernel that this processor can run, against the plain merge.

#include <gmock/gmock.h>

#include <vector>

#include "engine/batch.hpp"
#include "engine/dice.hpp"
#include "engine/slide.hpp"

namespace tilebout {
namespace {

using Ranks = std::vector<std::uint8_t>;

Board board_at(const Ranks& boards, std::size_t number) {
  return Board{}.edited([&](std::span<Cell> cells) {
    for (std::size_t i = 0; i < 16; ++i) cells[i] = std::bit_cast<Cell>(boards[16 * number + i]);
  });
}

// Every line of ranks up to `highest`, four to a board, as rows and then as columns.
Ranks every_line(int highest) {
  const int kinds = highest + 1;
  Ranks boards;
  for (const bool as_columns : {false, true}) {
    for (int first = 0; first < kinds * kinds * kinds * kinds; first += 4) {
      for (int cell = 0; cell < 16; ++cell) {
        int line = first + (as_columns ? cell % 4 : cell / 4);
        for (int i = as_columns ? cell / 4 : cell % 4; i > 0; --i) line /= kinds;
        boards.push_back(static_cast<std::uint8_t>(line % kinds));
      }
    }
  }
  return boards;
}

// From nearly empty to locked. One in twenty has tiles that are too large for a kernel.
Ranks mixed_boards(std::size_t count) {
  Dice dice{7};
  Ranks boards;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t gaps = dice.roll() % 2 * (dice.roll() % 12);
    const std::uint64_t lowest = dice.roll() % 20 == 0 ? 12 + dice.roll() % 30 : 1 + i % 8;
    for (int cell = 0; cell < 16; ++cell) {
      boards.push_back(dice.roll() % 12 < gaps ? 0 : (lowest + dice.roll() % 7) & 0xff);
    }
  }
  return boards;
}

struct Stepping {
  explicit Stepping(Ranks given) : boards(std::move(given)) {
    Dice chooser{3};
    for (std::size_t i = 0; i < count; ++i) {
      dice[i] = chooser.roll();
      directions[i] = chooser.roll() % 4;
    }
  }

  bool step(const lanes::Kernel& kernel) {
    return batch::step({Board{}, boards, legal, dice}, directions, gained, locked, kernel);
  }

  Ranks boards;
  std::size_t count = boards.size() / 16;
  Ranks directions = Ranks(count);
  Ranks legal = Ranks(4 * count);
  Ranks locked = Ranks(count);
  std::vector<std::uint64_t> dice = std::vector<std::uint64_t>(count);
  std::vector<std::int64_t> gained = std::vector<std::int64_t>(count);
};

class EachKernel : public ::testing::TestWithParam<std::size_t> {
 protected:
  const lanes::Kernel& kernel = lanes::usable_kernels()[GetParam()];
};

INSTANTIATE_TEST_SUITE_P(WidestFirst, EachKernel,
                         ::testing::Range<std::size_t>(0, lanes::usable_kernels().size()));

TEST_P(EachKernel, SlidesEveryLineEachWayAsThePlainBoardDoes) {
  const Ranks boards = every_line(lanes::highest_rank + 1);
  const std::size_t results = boards.size() / 4;
  Ranks slid(16 * results);
  Ranks legal(results);
  std::vector<std::int64_t> gained(results);
  ASSERT_TRUE(batch::slide_each_way(Board{}, boards, slid, gained, legal, kernel));
  for (std::size_t i = 0; i < results; ++i) {
    const Slide plain = move(board_at(boards, i / 4), all_directions.at(i % 4));
    ASSERT_TRUE(board_at(slid, i) == plain.board && std::cmp_equal(gained[i], plain.gained) &&
                (legal[i] == 1) == plain.changed)
        << kernel.name << ", way " << i % 4 << ": " << to_string(board_at(boards, i / 4));
  }
}

TEST_P(EachKernel, StepsAsThePlainBoardSlidesAndSpawns) {
  const Stepping before{mixed_boards(10'003)};
  Stepping after = before;
  ASSERT_TRUE(after.step(kernel));
  for (std::size_t i = 0; i < before.count; ++i) {
    const Slide plain = move(board_at(before.boards, i), all_directions.at(before.directions[i]));
    Dice dice{before.dice[i]};
    Board board = plain.board;
    if (plain.changed) {
      const Spawn spawn = classic_spawn(board, dice.draw());
      board = board.with(spawn.cell, spawn.content);
    }
    bool agrees = board_at(after.boards, i) == board &&
                  std::cmp_equal(after.gained[i], plain.gained) &&
                  after.dice[i] == std::bit_cast<std::uint64_t>(dice) &&
                  (after.locked[i] == 1) == is_locked(board);
    for (std::size_t way = 0; way < 4; ++way) {
      agrees &= (after.legal[4 * i + way] == 1) == move(board, all_directions.at(way)).changed;
    }
    ASSERT_TRUE(agrees) << kernel.name << ", game " << i << ": " << to_string(board);
  }
  EXPECT_GT(std::ranges::count(after.locked, 1), 20);
}

TEST_P(EachKernel, RefusesABadByteInAnyLane) {
  for (std::size_t game = 0; game < 8; ++game) {
    for (const int bad : {batch::highest_rank + 1, 128, 255}) {
      Stepping with_bad_rank{Ranks(8 * 16, 1)};
      Stepping with_bad_direction = with_bad_rank;
      with_bad_rank.boards[17 * game] = static_cast<std::uint8_t>(bad);
      with_bad_direction.directions[game] = static_cast<std::uint8_t>(bad);
      EXPECT_FALSE(with_bad_rank.step(kernel));
      EXPECT_FALSE(with_bad_direction.step(kernel));
    }
  }
}

// Or the tests above would pass with kernels that left every board to their caller.
TEST_P(EachKernel, DoesTheWorkItselfUnlessItIsTheLast) {
  Stepping games{Ranks(200 * 16, lanes::highest_rank)};
  const std::size_t expected = &kernel == &lanes::usable_kernels().back() ? 0 : games.count;
  EXPECT_EQ(
      kernel.slide_each_way({games.count, games.boards.data(), Ranks(games.count * 64).data(),
                             std::vector<std::int64_t>(games.count * 4).data(), games.legal.data()},
                            0),
      expected);
  EXPECT_EQ(kernel.step({games.count, games.boards.data(), games.legal.data(), games.dice.data(),
                         games.directions.data(), games.gained.data(), games.locked.data()},
                        0),
            expected);
}

}  // namespace
}  // namespace tilebout
