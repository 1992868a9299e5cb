// Battle under rules version 2.

#include <gmock/gmock.h>

#include "engine/match.hpp"
#include "tests/support/boards.hpp"

namespace tilebout {
namespace {

using namespace std::chrono_literals;
using enum Seat;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Volley : public ::testing::Test {
 protected:
  // Seat 0 slides this board left.
  Position after(const Board& board, MatchTime at) {
    match.position.boards[first] = board;
    match = play(match, first, Direction::left, at)->match;
    return match.position;
  }

  const Board makes_a_32 = "16 16 . / . . . / . . ."_board;
  Match match = start_match(*make_rules({.board_size = 3, .version = 2}), Chance{"seed", {}});
};

TEST(RulesVersion, IsTheFirstUnlessAskedAndNeverAboveTheModesNewest) {
  EXPECT_EQ(make_rules({})->version, 1);
  EXPECT_EQ(make_rules({})->move_interval, 150ms);
  EXPECT_EQ(traits_of(Mode::battle).reload, std::nullopt);
  EXPECT_EQ(make_rules({.version = 2})->move_interval, 50ms);
  EXPECT_TRUE(is_standard(*make_rules({.version = 2})));
  EXPECT_EQ(make_rules({.version = 99})->version, 2);
  EXPECT_EQ(make_rules({.version = 0})->version, 1);
  EXPECT_EQ(*make_rules({.mode = Mode::race, .version = 2}), *make_rules({.mode = Mode::race}));
  EXPECT_EQ(*make_rules({.mode = Mode::duel, .version = 2}), *make_rules({.mode = Mode::duel}));
}

TEST_F(Volley, GrowsWithEachTileUpToSixStonesATile) {
  const Match fresh = match;
  for (const auto& [board, stones] :
       std::vector<std::pair<Board, std::size_t>>{{"8 8 . / . . . / . . ."_board, 0},
                                                  {makes_a_32, 2},
                                                  {"32 32 . / . . . / . . ."_board, 3},
                                                  {"64 64 . / . . . / . . ."_board, 4},
                                                  {"128 128 . / . . . / . . ."_board, 5},
                                                  {"256 256 . / . . . / . . ."_board, 6},
                                                  {"4096 4096 . / . . . / . . ."_board, 6},
                                                  {"16 16 . / 64 64 . / 512 512 ."_board, 12}}) {
    match = fresh;
    const Position position = after(board, 5ms);
    EXPECT_EQ(position.incoming[second].size(), stones) << to_string(board);
    EXPECT_THAT(position.incoming[second], Each(3005ms));
    EXPECT_EQ(position.loaded_at[first], stones > 0 ? 3005ms : 0ms);
  }
}

TEST_F(Volley, CancelsTheOldestIncomingStonesFirstAndReloadsEvenIfNoneIsLeft) {
  const Match fresh = match;
  match.position.incoming[first] = {700ms};
  EXPECT_THAT(after(makes_a_32, 5ms).incoming[second], ElementsAre(3005ms));

  match = fresh;
  match.position.incoming[first] = {700ms, 800ms, 900ms};
  const Position position = after(makes_a_32, 5ms);
  EXPECT_THAT(position.incoming[first], ElementsAre(900ms));
  EXPECT_THAT(position.incoming[second], IsEmpty());
  EXPECT_EQ(position.loaded_at[first], 3005ms);
}

TEST_F(Volley, IsNeitherFiredNorCancelsWhileReloadingButTheTileStillCrushes) {
  after(makes_a_32, 0ms);
  match.position.incoming[first] = {5s};
  const Position position = after("16 16 . / # . . / . . ."_board, 2999ms);
  EXPECT_THAT(position.incoming[first], ElementsAre(5s));
  EXPECT_THAT(position.incoming[second], ElementsAre(3s, 3s));
  EXPECT_EQ(position.loaded_at[first], 3s);
  EXPECT_FALSE(position.boards[first][3].is_stone());
}

TEST_F(Volley, IsFiredAtTheVeryMomentOfTheReload) {
  after(makes_a_32, 0ms);
  EXPECT_THAT(after(makes_a_32, 3s).incoming[second], ElementsAre(6s, 6s));
}

}  // namespace
}  // namespace tilebout
