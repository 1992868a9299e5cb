#include "engine/slide.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <numeric>

#include "tests/support/boards.hpp"

namespace tilebout {
namespace {

// The row stands on top of an otherwise empty board, which is turned to try all four directions.
void expect_row(const std::string& row, const std::string& slid, Score gained) {
  const std::string rest = " / . . . . / . . . . / . . . .";
  Board before = board_from_text(row + rest);
  Board after = board_from_text(slid + rest);
  for (const Direction direction : clockwise) {
    SCOPED_TRACE(row + ", turned to face " + std::string{name_of(direction)});
    const Slide slide = move(before, direction);
    EXPECT_EQ(slide.board, after);
    EXPECT_EQ(slide.gained, gained);
    EXPECT_EQ(slide.changed, row != slid);
    before = rotated(before);
    after = rotated(after);
  }
}

TEST(Slide, GivesTheRowsOfTheRules) {
  expect_row("2 2 2 .", "4 2 . .", 4);
  expect_row("2 . 2 4", "4 4 . .", 4);
  expect_row("4 4 4 4", "8 8 . .", 16);
  expect_row("2 4 8 16", "2 4 8 16", 0);
}

TEST(Slide, ToTheLeftMergesTheTopRowsPair) {
  const Slide slide = move_left("2 2 . . / . . . . / . . . . / . . . ."_board);
  EXPECT_EQ(slide.board, "4 . . . / . . . . / . . . . / . . . ."_board);
  EXPECT_EQ(slide.gained, 4);
  EXPECT_TRUE(slide.changed);
}

TEST(Slide, ClosesGaps) {
  expect_row(". . . 2", "2 . . .", 0);
  expect_row("2 . . 2", "4 . . .", 4);
  expect_row(". 2 . 4", "2 4 . .", 0);
}

TEST(Slide, LeavesEmptyAndSettledLinesAlone) {
  expect_row(". . . .", ". . . .", 0);
  expect_row("2 4 . .", "2 4 . .", 0);
  expect_row("2 4 2 4", "2 4 2 4", 0);
}

TEST(Slide, MergesThePairNearestTheWallAndEachTileOnce) {
  expect_row(". 2 2 2", "4 2 . .", 4);
  expect_row("8 8 16 .", "16 16 . .", 16);
  expect_row("4 2 2 .", "4 4 . .", 4);
}

TEST(Slide, ScoresEveryMerge) {
  expect_row("2 2 8 8", "4 16 . .", 20);
  EXPECT_EQ(move_left("2 2 / 32 32"_board).gained, 68);
}

TEST(Slide, MergesTilesOfAnySize) {
  expect_row("32768 32768 . .", "65536 . . .", 65'536);
  expect_row("131072 131072 . .", "262144 . . .", 262'144);
  expect_row("4294967296 4294967296 . .", "8589934592 . . .", 8'589'934'592);
}

TEST(Slide, MovesStonesButNeverMergesThemOrAcrossThem) {
  expect_row(". # . #", "# # . .", 0);
  expect_row("2 # 2 2", "2 # 4 .", 4);
}

TEST(Slide, TellsWhereEachPieceGoes) {
  EXPECT_THAT(motions("2 . 2 / . 4 . / . . ."_board, Direction::right),
              ::testing::UnorderedElementsAre(Motion{2, 2}, Motion{0, 2}, Motion{4, 5}));
}

// Boards of every size, from empty to full, with few enough values that many merge.
Board any_board() {
  const int size = *rc::gen::resize(100, rc::gen::inRange(2, 17));
  const int lowest = *rc::gen::element(-6, -1, 1);
  const auto ranks = *rc::gen::resize(
      100, rc::gen::container<std::vector<int>>(size * size, rc::gen::inRange(lowest, 7)));
  Board::Rows rows(size);
  for (int cell = 0; cell < size * size; ++cell) {
    const int rank = ranks[cell];
    rows[cell / size].push_back(rank > 0 ? 1 << rank : std::max(rank + 1, 0) * -1);
  }
  return *Board::from_rows(rows);
}

template <class Property>
void expect_for_all_boards(Property property) {
  const auto result = rc::detail::checkTestable(
      [&] { RC_ASSERT(property(any_board())); }, rc::detail::TestMetadata{},
      rc::detail::TestParams{.seed = 2048, .maxSuccess = 300});
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << report.str();
}

std::int64_t sum_of(const Board& board) {
  return std::accumulate(board.cells().begin(), board.cells().end(), std::int64_t{},
                         [](std::int64_t sum, Cell cell) { return sum + cell.value(); });
}

TEST(SlideProperty, KeepsTheSum) {
  expect_for_all_boards([](const Board& board) {
    return std::ranges::all_of(all_directions, [&](Direction direction) {
      return sum_of(move(board, direction).board) == sum_of(board);
    });
  });
}

TEST(SlideProperty, CommutesWithRotatingTheBoard) {
  expect_for_all_boards([](const Board& board) {
    for (std::size_t i = 0; i < clockwise.size(); ++i) {
      const Slide plain = move(board, clockwise.at(i));
      const Slide turned = move(rotated(board), clockwise.at((i + 1) % 4));
      if (turned.board != rotated(plain.board) || turned.gained != plain.gained) return false;
    }
    return true;
  });
}

TEST(SlideProperty, SaysChangedExactlyWhenTheBoardDiffers) {
  expect_for_all_boards([](const Board& board) {
    const Slide once = move_left(board);
    const Slide twice = move_left(once.board);
    return once.changed == (once.board != board) && twice.changed == (twice.board != once.board);
  });
}

TEST(SlideProperty, LockedMeansThatNoneOfTheFourChangesEverySmallBoard) {
  constexpr std::array<std::int64_t, 4> values{0, -1, 2, 4};
  for (int code = 0; code < 1 << 18; code += 7) {
    Board::Rows rows(3);
    for (int cell = 0; cell < 9; ++cell) rows[cell / 3].push_back(values.at(code >> 2 * cell & 3));
    const Board board = *Board::from_rows(rows);
    ASSERT_EQ(is_locked(board), legal_moves(board).empty()) << board;
  }
}

}  // namespace
}  // namespace tilebout
