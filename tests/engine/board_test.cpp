#include <gmock/gmock.h>

#include "tests/support/boards.hpp"

namespace tilebout {
namespace {

using ::testing::HasSubstr;

TEST(Board, HasAnySizeFromTwoToSixteen) {
  for (int size = 2; size <= 16; ++size) EXPECT_EQ(Board::empty(size)->empty_count(), size * size);
  for (const int size : {-1, 0, 1, 17}) {
    EXPECT_EQ(Board::empty(size).error().kind, BoardError::Kind::bad_size);
  }
}

TEST(Board, GivesBackItsRows) {
  const Board::Rows rows{{2, 0}, {-1, std::int64_t{1} << 40}};
  EXPECT_EQ(Board::from_rows(rows)->rows(), rows);
}

TEST(Board, RefusesRaggedRowsAndNamesTheRow) {
  const BoardError error = Board::from_rows({{2, 2}, {2}}).error();
  EXPECT_EQ(error.kind, BoardError::Kind::ragged);
  EXPECT_THAT(error.message, HasSubstr("row 2 has length 1"));
  EXPECT_EQ(Board::from_rows({{2, 2, 2}, {2, 2, 2}}).error().kind, BoardError::Kind::ragged);
}

TEST(Board, RefusesWhatIsNoTileAndSaysWhere) {
  for (const std::int64_t value : {1L, 3L, 6L, -2L, INT64_MIN, INT64_MAX}) {
    const BoardError error = Board::from_rows({{0, 0}, {value, 0}}).error();
    EXPECT_EQ(error.kind, BoardError::Kind::not_a_tile);
    EXPECT_THAT(error.message, HasSubstr(std::to_string(value) + " in row 2, column 1"));
  }
}

TEST(Board, RefusesTilesThatCouldOverflowTheScore) {
  EXPECT_TRUE(Board::from_rows({{Board::max_sum, 0}, {0, 0}}));
  EXPECT_EQ(Board::from_rows({{Board::max_sum, 2}, {0, 0}}).error().kind,
            BoardError::Kind::too_large);
}

TEST(Board, IsLeftAsItWasByAChange) {
  const Board board = "2 . / . ."_board;
  EXPECT_EQ(board.with(3, Cell::four()), "2 . / . 4"_board);
  EXPECT_EQ(board, "2 . / . ."_board);
}

TEST(Board, IsLockedOnlyWhenFullWithNoEqualNeighbours) {
  EXPECT_TRUE(is_locked("2 4 / 4 2"_board));
  EXPECT_TRUE(is_locked("# # / 4 2"_board));
  EXPECT_FALSE(is_locked("2 4 / 4 ."_board));
  EXPECT_FALSE(is_locked("2 4 8 / 4 8 2 / 8 16 16"_board));
  EXPECT_FALSE(is_locked("2 4 8 / 4 8 2 / 8 16 2"_board));
}

TEST(Board, IsWonAtTheTargetOrAboveAndNeverByAStone) {
  EXPECT_TRUE(is_won("2048 . / . ."_board, 2048));
  EXPECT_TRUE(is_won("4096 . / . ."_board, 2048));
  EXPECT_FALSE(is_won("1024 1024 / # ."_board, 2048));
}

}  // namespace
}  // namespace tilebout
