#include "engine/batch.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <vector>

#include "engine/dice.hpp"
#include "engine/slide.hpp"
#include "tests/support/boards.hpp"

namespace tilebout {
namespace {

// The arrays of one batch, whose game number n has the dice of seed n.
struct BatchArrays {
  BatchArrays(const Board& empty, std::size_t count)
      : shape(empty),
        boards(count * empty.cells().size()),
        legal(count * 4),
        locked(count),
        gained(count) {
    for (std::size_t game = 0; game < count; ++game) dice.push_back(game);
    batch::start(games(), std::vector<std::uint8_t>(count, 1));
  }

  batch::Games games() { return {shape, boards, legal, dice}; }
  bool step(const std::vector<std::uint8_t>& ways) {
    return batch::step(games(), ways, gained, locked);
  }

  [[nodiscard]] Board board(std::size_t game) const {
    return shape.edited([&](std::span<Cell> cells) {
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        cells[cell] = std::bit_cast<Cell>(boards[game * cells.size() + cell]);
      }
    });
  }

  Board shape;
  std::vector<std::uint8_t> boards, legal, locked;
  std::vector<std::int64_t> gained;
  std::vector<std::uint64_t> dice;
};

struct SingleGame {
  void spawn() {
    const Spawn spawn = classic_spawn(board, dice.draw());
    board = board.with(spawn.cell, spawn.content);
  }

  Score play(Direction direction) {
    const Slide slide = move(board, direction);
    board = slide.board;
    if (slide.changed) spawn();
    return slide.gained;
  }

  Board board;
  Dice dice;
};

void expect_the_same(const BatchArrays& arrays, std::size_t game, const Board& board) {
  ASSERT_EQ(arrays.board(game), board);
  ASSERT_EQ(arrays.locked[game] != 0, is_locked(board));
  for (std::size_t way = 0; way < all_directions.size(); ++way) {
    ASSERT_EQ(arrays.legal[game * 4 + way] != 0, move(board, all_directions.at(way)).changed);
  }
}

TEST(Batch, PlaysEachGameAsSingleSlidesAndSpawnsDo) {
  constexpr std::size_t count = 20;
  for (const Board& empty : {Board{}, *Board::rectangle(2, 4), *Board::rectangle(4, 3)}) {
    BatchArrays arrays{empty, count};
    std::vector<SingleGame> singles;
    for (std::size_t game = 0; game < count; ++game) {
      singles.push_back({empty, Dice{game}});
      singles.back().spawn();
      singles.back().spawn();
    }
    Dice chooser{99};
    std::vector<std::uint8_t> ways(count);
    while (std::ranges::count(arrays.locked, 0) > 0) {
      for (std::uint8_t& way : ways) way = chooser.roll() % 4;
      ASSERT_TRUE(arrays.step(ways));
      for (std::size_t game = 0; game < count; ++game) {
        ASSERT_EQ(arrays.gained[game], singles[game].play(all_directions.at(ways[game])));
        ASSERT_NO_FATAL_FAILURE(expect_the_same(arrays, game, singles[game].board));
      }
    }
  }
}

TEST(Batch, RefusesExactlyTheBytesThatAreNoRankOrNoDirection) {
  for (const Board& empty : {Board{}, *Board::rectangle(2, 3)}) {
    for (int byte = 0; byte < 256; ++byte) {
      for (int cell = 0; cell < empty.cell_count(); ++cell) {
        BatchArrays arrays{empty, 1};
        arrays.boards[cell] = static_cast<std::uint8_t>(byte);
        ASSERT_EQ(arrays.step({0}), byte <= batch::highest_rank) << byte << " in cell " << cell;
      }
      BatchArrays arrays{empty, 1};
      ASSERT_EQ(arrays.step({static_cast<std::uint8_t>(byte)}), byte < 4);
    }
  }
}

}  // namespace
}  // namespace tilebout
