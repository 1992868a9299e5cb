#include "server/core/storage/runs/opening_mark.hpp"

#include <gmock/gmock.h>

#include <set>

#include "tests/support/recordings.hpp"

namespace tilebout::testing {
namespace {

using server::opening_mark;

TEST(OpeningMark, IsTheSameForEveryLongerPartOfAGameAndForItsMirrorImage) {
  for (const char* board : {"4x4", "3x4"}) {
    const Recording whole = recording_of(played_run(board, 1));
    ASSERT_GT(whole.moves.size(), 30);
    Recording part = whole;
    part.moves.resize(22);
    EXPECT_EQ(opening_mark(part), opening_mark(whole));
    EXPECT_EQ(opening_mark(transposed(whole)), opening_mark(whole));
    part.moves.resize(5);
    EXPECT_EQ(opening_mark(part), opening_mark({whole.start}));
  }
}

TEST(OpeningMark, DiffersBetweenGamesEvenOnTheSmallestBoard) {
  std::set<std::int64_t> marks;
  std::size_t games = 0;
  for (std::uint64_t number = 0; number < 500; ++number) {
    const RunReplay run = played_run("2x4", number, 24);
    if (server::tile_sum(run.board.value()) < server::sum_after_the_opening) continue;
    marks.insert(opening_mark(recording_of(run)));
    ++games;
  }
  EXPECT_GT(games, 200);
  EXPECT_EQ(marks.size(), games);
}

}  // namespace
}  // namespace tilebout::testing
