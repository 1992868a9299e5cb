#include <gmock/gmock.h>

#include <cmath>

#include "engine/bots/master/duel.hpp"
#include "engine/slide.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/matches.hpp"

namespace tilebout::bots {
namespace {

// The first seat is to move, and leads by `lead`.
Position duel_on(const Board& board, std::int64_t lead) {
  return {.rules = traits_of(Mode::duel).standard,
          .boards = {board, board},
          .scores = {static_cast<Score>(10'000 + lead), 10'000}};
}

Worths duel_values(const Position& position, int budget) {
  return duel_game().values_of_moves(shipped_weights(duel_game()), position, position.turn, budget);
}

float duel_value(const Position& position, Seat seat = Seat::first) {
  return duel_game().value_of(shipped_weights(duel_game()), position, seat);
}

float value_in(const Worths& values, Direction direction) {
  return values.at(static_cast<std::size_t>(direction)).value();
}

// All the positions of a duel, from the start to the locked board.
std::vector<Position> positions_of_duel(BySeat<Strategy> players, std::uint64_t seed) {
  const Replay replay = testing::play_match(traits_of(Mode::duel).standard, players, seed).replay;
  Match match = start_match(replay.rules, Chance{replay.seed, replay.entropy});
  std::vector<Position> positions{match.position};
  for (const auto& move : replay.moves) {
    match = play(match, move.seat, move.direction, move.at)->match;
    positions.push_back(match.position);
  }
  return positions;
}

TEST(DuelMaster, IsForDuelsOnFourByFourWithAnyClock) {
  const auto game_for = [](const RulesRequest& request) {
    return game_of(start_match(*make_rules(request), Chance{"s", {}}).position);
  };
  EXPECT_EQ(game_for({.mode = Mode::duel}), &duel_game());
  EXPECT_EQ(game_for({.mode = Mode::duel, .time_limit_ms = 5'000}), &duel_game());
  EXPECT_EQ(game_for({.mode = Mode::duel, .board_size = 5}), nullptr);
  EXPECT_NE(game_for({.mode = Mode::race}), &duel_game());
}

TEST(DuelMaster, ValuesALockedBoardByTheScores) {
  const Board locked = "2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2"_board;
  EXPECT_EQ(duel_value(duel_on(locked, 4)), 100);
  EXPECT_EQ(duel_value(duel_on(locked, 4), Seat::second), 0);
  EXPECT_EQ(duel_value(duel_on(locked, 0)), 50);
  EXPECT_EQ(duel_value(duel_on(locked, -4)), 0);
  EXPECT_EQ(duel_values(duel_on(locked, 4), master_budget), Worths{});
}

TEST(DuelMaster, LocksTheBoardWhenAheadAndKeepsItOpenWhenBehind) {
  // After a slide to the left either spawn locks it. One upwards brings two 4s together.
  const Board board = ". 32 8 16 / 2 4 32 8 / 4 32 4 2 / 8 2 8 4"_board;
  for (const int budget : {0, master_budget}) {
    EXPECT_EQ(value_in(duel_values(duel_on(board, 4), budget), Direction::left), 100);
    const Worths behind = duel_values(duel_on(board, -4), budget);
    EXPECT_EQ(value_in(behind, Direction::left), 0);
    EXPECT_GT(value_in(behind, Direction::up), 0);
  }
}

TEST(DuelMaster, TakesALargePairRatherThanLeaveItHoweverLargeItIs) {
  for (const std::string pair : {"128 128", "2048 2048", "65536 65536"}) {
    const Board board = board_from_text(pair + " 4 2 / 8 16 2 . / 2 4 . . / . . . .");
    for (const int budget : {0, master_budget}) {
      const Worths values = duel_values(duel_on(board, 0), budget);
      EXPECT_GT(value_in(values, Direction::left), value_in(values, Direction::down) + 40) << pair;
    }
  }
}

TEST(DuelMaster, ValuesAPositionAsItsBestMoveAndTheSameFromEverySide) {
  for (const Position& position : positions_of_duel({Strategy::greedy, Strategy::random}, 1)) {
    if (position.outcome) break;
    const Worths values = duel_values(position, 0);
    const float value = duel_value(position, position.turn);
    EXPECT_FLOAT_EQ(value, std::ranges::max(values).value());
    EXPECT_NEAR(duel_value(position, other(position.turn)), 100 - value, 1e-4);

    Position turned = position;
    turned.boards.first = rotated(position.boards.first);
    for (const Direction direction : all_directions) {
      const auto& one = values.at(static_cast<std::size_t>(direction));
      EXPECT_EQ(one.has_value(), move(position.boards.first, direction).changed);
      EXPECT_THAT(one.value_or(0), ::testing::AllOf(::testing::Ge(0), ::testing::Le(100)));
    }
    EXPECT_FLOAT_EQ(duel_value(turned, position.turn), value);
  }
}

TEST(DuelMaster, ValuesAMoveNearlyAsASearchDoesAlsoAmongWeakPlayers) {
  for (const Strategy second : {Strategy::random, Strategy::steady}) {
    double bias = 0;
    double distance = 0;
    int count = 0;
    for (const Position& position : positions_of_duel({Strategy::greedy, second}, 2)) {
      const Worths searched = duel_values(position, 600);
      const Worths unsearched = duel_values(position, 0);
      for (const Direction direction : legal_moves(position.boards.first)) {
        const float difference = value_in(searched, direction) - value_in(unsearched, direction);
        bias += difference;
        distance += std::abs(difference);
        ++count;
      }
    }
    EXPECT_GT(distance, 0) << "the search saw nothing";
    EXPECT_LT(distance / count, 4);
    EXPECT_NEAR(bias / count, 0, 2);
  }
}

TEST(DuelMaster, ThinksMoreOfALargerLead) {
  const Board board = "64 32 4 2 / 8 16 2 . / 2 4 . . / . . . ."_board;
  EXPECT_LT(duel_value(duel_on(board, -5'000)), 3);
  EXPECT_GT(duel_value(duel_on(board, 5'000)), 97);
  float last = 0;
  for (const int lead : {-400, -100, -40, 0, 40, 100, 400}) {
    const float value = duel_value(duel_on(board, lead));
    EXPECT_LT(std::exchange(last, value), value) << lead;
  }
}

TEST(DuelMaster, LearnsFromNothingThatALeadIsSaferOnAFullBoard) {
  const Game& game = duel_game();
  LearnedWeights learned{game.traits().weights};
  const auto course = game.new_course(1);
  for (int lesson = 0; lesson < 100; ++lesson) EXPECT_GT(course->practise(learned).moves, 0);

  const PackedWeights packed = PackedWeights::of(learned, game.traits().packing);
  const auto worth_of_lead = [&](const Board& board) {
    return game.value_of(packed, duel_on(board, 60), Seat::first) -
           game.value_of(packed, duel_on(board, -60), Seat::first);
  };
  EXPECT_GT(worth_of_lead("2 8 2 16 / 4 32 4 2 / 2 8 64 8 / 16 4 . ."_board),
            worth_of_lead("2 . . . / 4 . . . / . . . . / . . . ."_board) + 10);
}

}  // namespace
}  // namespace tilebout::bots
