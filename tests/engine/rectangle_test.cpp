// Rectangular boards, judged by the square ones that the other tests pin down.

#include <gmock/gmock.h>

#include "engine/bots/strategy.hpp"
#include "engine/dice.hpp"
#include "engine/run.hpp"
#include "engine/solo.hpp"
#include "tests/support/boards.hpp"

namespace tilebout {
namespace {

// Twenty boards of each shape, from nearly empty to full.
void for_many_rectangles(const std::function<void(const Board&)>& check) {
  constexpr std::array<std::int64_t, 6> pieces{-1, 2, 2, 4, 8, 16};
  Dice dice{2048};
  for (const int height : {2, 3, 4, 7, 16}) {
    for (const int width : {2, 3, 4, 5, 16}) {
      for (std::uint64_t fullness = 1; fullness <= 20; ++fullness) {
        check(Board::rectangle(height, width)->edited([&](std::span<Cell> cells) {
          for (Cell& cell : cells) {
            if (dice.roll() % 12 < fullness) cell = *Cell::from_value(pieces.at(dice.roll() % 6));
          }
        }));
      }
    }
  }
}

// In the top left corner of the largest square.
Board in_a_square(const Board& board) {
  return Board::empty(Board::max_size)->edited([&](std::span<Cell> cells) {
    for (int cell = 0; cell < board.cell_count(); ++cell) {
      cells[cell / board.width() * Board::max_size + cell % board.width()] = board[cell];
    }
  });
}

TEST(Rectangle, HasItsSidesAndIsNotItsOwnTranspose) {
  const Board board = "2 . . 4 / . 8 . ."_board;
  EXPECT_EQ(board.height(), 2);
  EXPECT_EQ(board.width(), 4);
  EXPECT_EQ(board.at(1, 1).value(), 8);
  EXPECT_EQ(board.rows(), (Board::Rows{{2, 0, 0, 4}, {0, 8, 0, 0}}));
  EXPECT_EQ(to_string(board), "2 . . 4 / . 8 . .");
  EXPECT_NE(*Board::rectangle(2, 4), *Board::rectangle(4, 2));
  EXPECT_EQ(*Board::rectangle(4, 4), Board{});
}

TEST(Rectangle, NamesTheSideThatIsOutOfRange) {
  EXPECT_EQ(Board::rectangle(1, 4).error().message, "a board has 2 to 16 rows, not 1");
  EXPECT_EQ(Board::rectangle(4, 17).error().message, "a board has 2 to 16 columns, not 17");
}

TEST(Rectangle, SlidesToItsOwnFarWalls) {
  const Board board = "2 2 . 4 / 2 . . ."_board;
  EXPECT_EQ(move(board, Direction::right).board, ". . 4 4 / . . . 2"_board);
  EXPECT_EQ(move(board, Direction::down).board, ". . . . / 4 2 . 4"_board);
}

TEST(Rectangle, SlidesLeftAndUpAsTheCornerOfASquareDoes) {
  for_many_rectangles([](const Board& board) {
    for (const Direction direction : {Direction::left, Direction::up}) {
      const Slide slide = move(board, direction);
      const Slide square = move(in_a_square(board), direction);
      ASSERT_EQ(in_a_square(slide.board), square.board) << board;
      ASSERT_EQ(slide.gained, square.gained) << board;
      ASSERT_EQ(slide.changed, square.changed) << board;
    }
  });
}

TEST(Rectangle, SlidesTheSameWhenItIsTurned) {
  for_many_rectangles([](const Board& board) {
    for (std::size_t i = 0; i < clockwise.size(); ++i) {
      const Slide plain = move(board, clockwise.at(i));
      const Slide turned = move(rotated(board), clockwise.at((i + 1) % 4));
      ASSERT_EQ(turned.board, rotated(plain.board)) << board;
      ASSERT_EQ(turned.gained, plain.gained) << board;
    }
  });
}

TEST(Rectangle, HasMotionsThatLeadToTheSlidBoard) {
  for_many_rectangles([](const Board& board) {
    for (const Direction direction : all_directions) {
      Board landed = *Board::rectangle(board.height(), board.width());
      for (const auto [from, to] : motions(board, direction)) {
        landed = landed.with(to, landed[to].is_empty() ? board[from] : board[from].doubled());
      }
      ASSERT_EQ(landed, move(board, direction).board) << board;
    }
  });
}

TEST(Rectangle, IsLockedExactlyWhenItHasNoLegalMove) {
  int locked = 0;
  for_many_rectangles([&](const Board& board) {
    ASSERT_EQ(is_locked(board), legal_moves(board).empty()) << board;
    locked += is_locked(board) ? 1 : 0;
  });
  EXPECT_GT(locked, 10);
  EXPECT_TRUE(is_locked("2 4 8 / 8 2 4"_board)) << "a row's end is no neighbour of the next row";
}

Score score_of_a_game(bots::Strategy strategy, const Board& empty, std::uint64_t seed, Mode mode) {
  SoloGame game{{.board = empty, .random = seeded_source(seed)}};
  Position position{.rules = {.mode = mode}};
  Dice luck{seed};
  while (!game.locked() && game.moves() < 300) {
    position.boards.first = game.board();
    const auto direction = bots::choose(strategy, position, Seat::first, luck.roll());
    if (!game.play(direction.value())) throw std::logic_error{"the move changes nothing"};
  }
  return game.score();
}

TEST(Rectangle, IsPlayedBetterByBotsThatLookAhead) {
  for (const auto& [height, width] : {std::pair{2, 4}, {4, 2}, {3, 4}, {4, 3}}) {
    const auto total_of = [empty = *Board::rectangle(height, width)](bots::Strategy strategy) {
      Score total = 0;
      for (std::uint64_t seed = 0; seed < 4; ++seed) {
        total += score_of_a_game(strategy, empty, seed, Mode::race);
      }
      return total;
    };
    EXPECT_GT(total_of(bots::Strategy::searching), total_of(bots::Strategy::random));
    EXPECT_GT(total_of(bots::Strategy::expectimax), 2 * total_of(bots::Strategy::random));
  }
}

TEST(Rectangle, GetsLegalMovesFromEveryBotInEveryMode) {
  for (const Mode mode : all_modes) {
    for (const bots::Strategy strategy : bots::all_strategies) {
      EXPECT_GT(score_of_a_game(strategy, *Board::rectangle(4, 2), 1, mode), 0);
    }
  }
}

}  // namespace
}  // namespace tilebout
