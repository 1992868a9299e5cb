#include "engine/match.hpp"

#include <gmock/gmock.h>

#include "tests/support/boards.hpp"

namespace tilebout {
namespace {

using namespace std::chrono_literals;
using enum Seat;
using enum Direction;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

const Board roomy = "2 . . / . . . / . . ."_board;
const Board stuck = "2 4 2 / 4 2 4 / 2 4 2"_board;

// Slid left, it has one empty cell, and is locked whichever tile spawns there.
const Board last_gasp = "8 8 64 / 32 128 32 / 64 256 64"_board;

Match match_on(Mode mode, const Board& own, const Board& theirs = roomy) {
  Match match = start_match(*make_rules({.mode = mode, .board_size = 3}), Chance{"seed", {}});
  match.position.boards = {own, theirs};
  return match;
}

Match moved(const Match& match, Seat seat, Direction direction, MatchTime at) {
  return play(match, seat, direction, at)->match;
}

std::optional<Outcome> outcome_at(const Match& match, MatchTime at) {
  return advance_to(match, at).match.position.outcome;
}

TEST(Chance, GivesTheExampleOfTheRules) {
  const Chance chance{std::string(32, '\0'), {"a", "b"}};
  EXPECT_EQ(chance.key().substr(0, 4), "\xbd\x5e\x69\x2a");
  const Position start = start_match(traits_of(Mode::race).standard, chance).position;
  EXPECT_EQ(start.boards[first], "2 . . . / . . . . / . . 2 . / . . . ."_board);
  EXPECT_EQ(start.boards[second], ". . . . / . . . 2 / . . . . / . 2 . ."_board);
}

TEST(Rules, FillInWhatTheModeUsesAndDropTheRest) {
  const Rules rules = *make_rules({.mode = Mode::duel, .target_tile = 3, .idle_limit_ms = 1});
  EXPECT_EQ(rules, (Rules{Mode::duel, 4, {}, 60s, 1s, {}, 50ms}));
  EXPECT_TRUE(is_standard(*make_rules({.board_size = 4, .move_interval = 0ms})));
  EXPECT_FALSE(is_standard(*make_rules({.time_limit_ms = 180'001})));
}

TEST(Rules, AllowEachSettingUpToItsBoundsAndNameOneBeyond) {
  struct Bounds {
    Mode mode;
    std::optional<std::int64_t> RulesRequest::*setting;
    std::string name;
    std::array<std::int64_t, 4> values;  // Too low, lowest, highest, too high.
  };
  for (const Bounds& bounds : std::vector<Bounds>{
           {Mode::race, &RulesRequest::board_size, "board_size", {2, 3, 8, 9}},
           {Mode::race, &RulesRequest::target_tile, "target_tile", {4, 8, 131'072, 262'144}},
           {Mode::race, &RulesRequest::target_tile, "target_tile", {100, 64, 128, 129}},
           {Mode::duel,
            &RulesRequest::time_limit_ms,
            "time_limit_ms",
            {999, 1'000, 3'600'000, 3'600'001}},
           {Mode::duel, &RulesRequest::increment_ms, "increment_ms", {-1, 0, 60'000, 60'001}},
           {Mode::battle,
            &RulesRequest::idle_limit_ms,
            "idle_limit_ms",
            {499, 500, 600'000, 600'001}}}) {
    for (std::size_t i = 0; i < 4; ++i) {
      RulesRequest request{bounds.mode};
      request.*bounds.setting = bounds.values.at(i);
      const auto rules = make_rules(request);
      ASSERT_EQ(static_cast<bool>(rules), i == 1 || i == 2) << bounds.name << i;
      EXPECT_TRUE(rules || rules.error().message.starts_with(bounds.name));
    }
  }
}

TEST(Match, RefusesASlideThatChangesNothingAndLetsTheIdleClockRun) {
  const Match match = match_on(Mode::race, roomy);
  EXPECT_EQ(play(match, first, left, 5s).error(), Refusal::no_change);
  EXPECT_EQ(outcome_at(moved(match, second, right, 1s), 1h),
            (Outcome{second, EndReason::idle, 20s}));
}

TEST(Match, KeepsThePaceForEachSeatApart) {
  const Match match = moved(match_on(Mode::race, roomy), first, right, 0ms);
  EXPECT_EQ(play(match, first, down, 49ms).error(), Refusal::too_soon);
  EXPECT_TRUE(play(match, first, down, 50ms));
  EXPECT_TRUE(play(match, second, down, 0ms));
}

TEST(Match, LetsTheClockGoBeforeAMoveOrAResignationAtTheSameInstant) {
  const Match match = moved(match_on(Mode::race, roomy), second, right, 1s);
  EXPECT_TRUE(play(match, first, right, 19'999ms));
  EXPECT_EQ(play(match, first, right, 20s).error(), Refusal::over);
  EXPECT_EQ(resign(match, second, 20s).match.position.outcome,
            (Outcome{second, EndReason::idle, 20s}));
  EXPECT_EQ(resign(match, second, 2s).match.position.outcome,
            (Outcome{first, EndReason::resigned, 2s}));
}

TEST(Race, IsWonByTheTargetEvenIfThatMoveLocksTheBoard) {
  Match match = match_on(Mode::race, "512 512 64 / 32 128 32 / 64 256 64"_board);
  match.position.rules.target_tile = 1024;
  match.position.scores[second] = 99'999;
  const Position end = moved(match, first, left, 1s).position;
  EXPECT_TRUE(is_locked(end.boards[first]));
  EXPECT_EQ(end.outcome, (Outcome{first, EndReason::target, 1s}));
}

TEST(Race, FreezesALockedBoardUntilItsScoreIsPassed) {
  Match match = match_on(Mode::race, last_gasp, "8 8 . / 2 . . / 2 . ."_board);
  match = moved(moved(match, first, left, 1s), second, left, 19s);
  EXPECT_EQ(match.position.scores, (BySeat<Score>{16, 16}));
  EXPECT_EQ(outcome_at(match, 30s), std::nullopt) << "a locked seat is never idle";
  EXPECT_EQ(play(match, first, up, 30s).error(), Refusal::no_change);
  EXPECT_EQ(moved(match, second, down, 30s).position.outcome,
            (Outcome{second, EndReason::locked, 30s}));
}

TEST(Race, WithBothLockedGoesToTheHigherScoreOrIsDrawn) {
  Match match = match_on(Mode::race, last_gasp, stuck);
  for (const auto& [theirs, winner] :
       {std::pair<Score, std::optional<Seat>>{12, first}, {16, std::nullopt}, {20, second}}) {
    match.position.scores[second] = theirs;
    EXPECT_EQ(moved(match, first, left, 1s).position.outcome,
              (Outcome{winner, EndReason::locked, 1s}));
  }
}

TEST(Race, PutsTheTimeLimitBeforeTheIdleLimitAndDrawsWhenBothIdle) {
  Match match = match_on(Mode::race, roomy);
  EXPECT_EQ(outcome_at(match, 1h), (Outcome{{}, EndReason::idle, 20s}));
  match.position.rules.time_limit = 20s;
  EXPECT_EQ(outcome_at(match, 1h), (Outcome{{}, EndReason::time, 20s}));
  match.position.scores[second] = 4;
  EXPECT_EQ(outcome_at(match, 1h), (Outcome{second, EndReason::time, 20s}));
}

TEST(Battle, CrushesStonesBesideANewEightAndDoesNotSlideAgain) {
  const Step step = *play(match_on(Mode::battle, "# 4 4 / # # 2 / # 2 2"_board), first, left, 0s);
  EXPECT_EQ(step.match.position.boards[first].with(step.events[0].placed_cell, Cell{}),
            ". 8 . / # . 2 / # 4 ."_board);
}

TEST(Battle, ThrowsAStoneForEachNewThirtyTwoAndCancelsItsOwnOldestFirst) {
  Match match = match_on(Mode::battle, "16 16 . / 32 32 . / 8 8 ."_board);
  EXPECT_THAT(moved(match, first, left, 5ms).position.incoming[second],
              ElementsAre(1005ms, 1005ms));

  match.position.incoming[first] = {700ms};
  EXPECT_THAT(moved(match, first, left, 5ms).position.incoming[second], ElementsAre(1005ms));

  match.position.incoming[first] = {700ms, 800ms, 900ms};
  EXPECT_THAT(moved(match, first, left, 5ms).position.incoming[first], ElementsAre(900ms));
  EXPECT_THAT(moved(match, first, left, 5ms).position.incoming[second], IsEmpty());
}

TEST(Battle, DropsStonesWhenDueSeatZeroFirstAndBeforeTheTimeLimit) {
  Match match = match_on(Mode::battle, roomy);
  match.position.incoming = {{1s}, {1s}};
  match.position.rules.time_limit = 1s;
  EXPECT_THAT(advance_to(match, 999ms).events, IsEmpty());
  const Step step = advance_to(match, 5s);
  ASSERT_EQ(step.events.size(), 2);
  EXPECT_EQ(step.events[0].seat, first);
  EXPECT_EQ(step.events[1].at, 1s);
  EXPECT_TRUE(step.match.position.boards[second][step.events[1].placed_cell].is_stone());
  EXPECT_EQ(step.match.position.outcome, (Outcome{{}, EndReason::time, 1s}));
}

TEST(Battle, HoldsAStoneUntilAMoveLeavesRoom) {
  Match match = match_on(Mode::battle, "2 2 8 / 4 4 16 / 8 32 64"_board);
  match.position.incoming[first] = {1s};
  EXPECT_THAT(advance_to(match, 3s).events, IsEmpty());
  const Step step = *play(match, first, left, 3s);
  ASSERT_EQ(step.events.size(), 2);
  EXPECT_EQ(step.events[1].direction, std::nullopt);
  EXPECT_EQ(step.events[1].at, 3s);
}

TEST(Battle, IsLostByALockAfterAMoveOrAFallWhateverTheScore) {
  EXPECT_EQ(moved(match_on(Mode::battle, last_gasp), first, left, 1s).position.outcome,
            (Outcome{second, EndReason::locked, 1s}));
  Match match = match_on(Mode::battle, roomy, stuck.with(4, Cell{}));
  match.position.incoming[second] = {2s};
  EXPECT_EQ(outcome_at(match, 3s), (Outcome{first, EndReason::locked, 2s}));
}

TEST(Duel, TakesTurnsOnOneBoardAndScoresEachSeatsOwnMerges) {
  Match match = match_on(Mode::duel, "8 8 . / 16 . . / . . ."_board);
  EXPECT_EQ(play(match, second, left, 0s).error(), Refusal::not_your_turn);
  match = moved(moved(match, first, left, 0s), second, up, 0s);
  EXPECT_EQ(match.position.scores, (BySeat<Score>{16, 32}));
  EXPECT_EQ(match.position.turn, first);
}

TEST(Duel, RunsAChessClockWithAnIncrement) {
  const Match match = moved(moved(match_on(Mode::duel, roomy), first, right, 5s), second, down, 7s);
  EXPECT_EQ(match.position.clocks, (BySeat<MatchTime>{56s, 59s}));
  EXPECT_EQ(match.position.clock_at(first, 10s), 53s);
  EXPECT_EQ(outcome_at(match, 1h), (Outcome{second, EndReason::time, 63s}));
}

TEST(Duel, GoesToTheHigherScoreWhenLockedOrAfterAnHour) {
  Match match = match_on(Mode::duel, last_gasp);
  EXPECT_EQ(moved(match, first, left, 1s).position.outcome,
            (Outcome{first, EndReason::locked, 1s}));
  match.position.scores[first] = 4;
  match.position.clocks[first] = 1h;
  EXPECT_EQ(outcome_at(match, 2h), (Outcome{second, EndReason::time, 1h}))
      << "the flag comes first";
  match.position.clocks[first] = 1h + 1ms;
  EXPECT_EQ(outcome_at(match, 2h), (Outcome{first, EndReason::time, 1h}));
}

}  // namespace
}  // namespace tilebout
