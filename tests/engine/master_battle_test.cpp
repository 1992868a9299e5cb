#include <gmock/gmock.h>

#include "engine/bots/master/battle.hpp"
#include "engine/bots/master/battle_side.hpp"
#include "engine/match.hpp"
#include "engine/slide.hpp"
#include "tests/support/boards.hpp"

namespace tilebout::bots {
namespace {

class MasterInBattle : public ::testing::Test {
 protected:
  static Position battle_on(const Board& own, const Board& theirs = roomy()) {
    return {.rules = traits_of(Mode::battle, 2).standard,
            .boards = {own, theirs},
            .scores = {600, 600},
            .moved_at = {MatchTime{20'000}, MatchTime{20'000}},
            .at = MatchTime{20'000}};
  }

  static Board roomy() { return "128 16 8 4 / 8 4 2 . / 2 . . . / . . . ."_board; }
  static Board crowded() { return "2 64 # 4 / # 8 32 # / 16 # 4 8 / 2 32 . ."_board; }
  static Board locked() { return "2 64 # 4 / # 8 32 # / 16 # 4 8 / 2 32 2 #"_board; }

  [[nodiscard]] float value(const Position& position, Seat seat = Seat::first) const {
    return game_.value_of(weights_, position, seat);
  }

  [[nodiscard]] float value(const Position& position, Direction direction) const {
    return game_.values_of_moves(weights_, position, Seat::first, 1'000)
        .at(static_cast<std::size_t>(direction))
        .value();
  }

  const Game& game_ = battle_game();
  const PackedWeights& weights_ = shipped_weights(game_);
};

TEST_F(MasterInBattle, CoversOnlyVersionTwoOnFourByFour) {
  Position position = battle_on(roomy());
  EXPECT_EQ(game_of(position), &game_);
  position.rules.version = 1;
  EXPECT_EQ(game_of(position), nullptr);
  EXPECT_EQ(game_of(battle_on("2 . . / . . . / . . 2"_board)), nullptr);
}

TEST_F(MasterInBattle, CrushesCancelsThrowsAndReloadsAsTheRefereeDoes) {
  Dice dice{17};
  int thrown = 0;
  int cancelled = 0;
  int wasted = 0;
  for (int seed = 0; seed < 12; ++seed) {
    Match match = start_match(traits_of(Mode::battle, 2).standard, {std::to_string(seed), {}});
    for (MatchTime now{};; now += MatchTime{50 + dice.roll() % 100}) {
      match = advance_to(match, now).match;
      if (match.position.outcome) break;
      Position before = match.position;
      before.at = now;
      const Seat seat = both_seats.at(dice.roll() % 2);
      const Direction direction = all_directions.at(dice.roll() % 4);
      const auto step = play(match, seat, direction, now);
      if (!step) continue;
      match = step->match;

      const BattleSide side = BattleSide::of(before, seat);
      const BattleMove move = side.after(side.grid.slide(direction));
      const Event& event = step->events.front();
      Board board = before.boards[seat];
      for (const CellChange change : event.changes) board = board.with(change.cell, change.content);
      ASSERT_EQ(move.side.grid.board(), board.with(event.placed_cell, Cell{})) << seed;
      ASSERT_EQ(move.side.incoming, event.incoming[seat]) << seed;
      ASSERT_EQ(std::ssize(before.incoming[other(seat)]) + move.thrown,
                event.incoming[other(seat)]);
      ASSERT_EQ(move.side.loaded_in, BattleSide::of(match.position, seat).loaded_in) << seed;
      thrown += move.thrown;
      cancelled += move.volley - move.thrown;
      wasted += volley_of(side.grid.slide(direction).merged) - move.volley;
    }
  }
  EXPECT_THAT((std::array{thrown, cancelled, wasted}), ::testing::Each(::testing::Gt(0)));
}

TEST_F(MasterInBattle, LetsStonesFallWhenTheyAreDueAndKeepsThoseThatFindNoRoom) {
  Dice dice{1};
  BattleSide side{.grid = Grid4{crowded()}};
  side.receive(3);
  const auto flight = static_cast<int>(traits_of(Mode::battle, 2).stone_flight.count());
  EXPECT_EQ(side.later(flight - 1, dice).grid.board(), crowded());
  side = side.later(flight, dice);
  EXPECT_EQ(side.grid.board(), "2 64 # 4 / # 8 32 # / 16 # 4 8 / 2 32 # #"_board);
  EXPECT_EQ(side.incoming, 1);
}

TEST_F(MasterInBattle, GivesTheValueOfTheBestMoveAndTheRestToTheOpponent) {
  for (const Board& board :
       {roomy(), crowded(), "65536 32768 # 4 / 2 2 . . / . . . . / 4 . . ."_board}) {
    const Position position = battle_on(board);
    EXPECT_EQ(value(position),
              std::ranges::max(game_.values_of_moves(weights_, position, Seat::first, 0)));
    EXPECT_NEAR(value(position) + value(position, Seat::second), 100, 0.01);
  }
  EXPECT_NEAR(value(battle_on(roomy())), 50, 0.01);
}

TEST_F(MasterInBattle, KnowsWhoHasWon) {
  EXPECT_EQ(value(battle_on(locked())), 0);
  EXPECT_EQ(value(battle_on(locked()), Seat::second), 100);
  Position position = battle_on(crowded());
  position.at = position.rules.time_limit;
  EXPECT_EQ(value(position), 50);
  position.scores.first += 4;
  EXPECT_EQ(value(position), 100);
  EXPECT_EQ(value(position, Seat::second), 0);
}

TEST_F(MasterInBattle, FearsACrowdedBoardAndStonesOnTheirWay) {
  Position position = battle_on(crowded());
  const float in_peace = value(position);
  EXPECT_LT(in_peace, 40);
  position.incoming.first.assign(4, position.at + MatchTime{300});
  EXPECT_LT(value(position), in_peace);
  position.incoming.first.assign(2, position.at);
  EXPECT_EQ(value(position), 0) << "they fill the board before it can move";
}

TEST_F(MasterInBattle, CountsALeadForMoreAsTimeRunsOut) {
  Position position = battle_on(roomy());
  position.scores.first += 200;
  const float early = value(position);
  EXPECT_GT(early, 50);
  position.rules.time_limit = position.at + MatchTime{1'000};
  EXPECT_GT(value(position), std::max(early, 90.0F));
}

TEST_F(MasterInBattle, FiresToCancelAVolleyThatIsAboutToFall) {
  Position position = battle_on("64 64 8 2 / 16 # 4 8 / 4 2 16 2 / 2 . . ."_board);
  position.incoming.first.assign(4, position.at + MatchTime{40});
  EXPECT_GT(value(position, Direction::left), value(position, Direction::down) + 5);
}

TEST_F(MasterInBattle, WaitsAMomentForItsReloadOnlyWithAVolleyToFire) {
  const auto waits = [&](const Board& board, MatchTime reload) {
    Position position = battle_on(board);
    position.loaded_at.first = position.at + reload;
    return game_.waits_to_reload(weights_, position, Seat::first, Direction::left);
  };
  const Board ready = "64 64 8 4 / 8 4 2 . / 2 . . . / . . . 2"_board;
  EXPECT_TRUE(waits(ready, MatchTime{100}));
  EXPECT_FALSE(waits(ready, MatchTime{}));
  EXPECT_FALSE(waits("64 32 8 4 / 8 4 2 . / 2 . . . / . . . 2"_board, MatchTime{100}));
}

TEST_F(MasterInBattle, LearnsFromNothingThatACrowdedBoardIsWorse) {
  LearnedWeights learned{game_.traits().weights};
  const auto course = game_.new_course(1);
  for (int lesson = 0; lesson < 40; ++lesson) course->practise(learned);
  const PackedWeights packed = PackedWeights::of(learned, game_.traits().packing);
  EXPECT_LT(game_.value_of(packed, battle_on(crowded()), Seat::first), 45);
}

}  // namespace
}  // namespace tilebout::bots
