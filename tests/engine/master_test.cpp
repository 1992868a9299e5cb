#include <gmock/gmock.h>

#include <sstream>

#include "engine/bots/master/embedded.hpp"
#include "engine/bots/master/game.hpp"
#include "engine/bots/strategy.hpp"
#include "engine/match.hpp"
#include "engine/slide.hpp"
#include "engine/solo.hpp"
#include "tests/support/boards.hpp"

namespace tilebout::bots {
namespace {

Worths shipped_values(const Position& position, int budget) {
  const Game& game = *game_of(position);
  return game.values_of_moves(shipped_weights(game), position, Seat::first, budget);
}

Direction best_among(const Worths& values) {
  return all_directions.at(std::ranges::max_element(values) - values.begin());
}

// With no search.
Score solo_score(const PackedWeights& weights, const Board& empty, std::uint64_t seed) {
  SoloGame solo{{.board = empty, .random = seeded_source(seed)}};
  while (!solo.locked() && solo.moves() < 1'500) {
    const Position position = solo_position(solo.board());
    solo.play(best_among(game_of(position)->values_of_moves(weights, position, Seat::first, 0)));
  }
  return solo.score();
}

double mean_solo_score(const PackedWeights& weights, int height, int width) {
  Score sum = 0;
  for (int seed = 0; seed < 8; ++seed) {
    sum += solo_score(weights, *Board::rectangle(height, width), seed);
  }
  return static_cast<double>(sum) / 8;
}

TEST(Master, HasNetworksThatStayWithinTheirLimitsOnDiskAndInMemory) {
  std::size_t on_disk = 0;
  std::size_t in_memory = 0;
  for (const Game* game : all_games()) {
    on_disk += embedded_network(game->traits().name).size();
    in_memory += shipped_weights(*game).bytes_in_memory();
  }
  EXPECT_EQ(all_games().size(), 7);
  EXPECT_LE(on_disk, 20'000'000);
  EXPECT_LE(in_memory, 180'000'000) << "unpacking the last one takes some more";
}

// Random play scores about 1,100, 450, 180 and 130.
TEST(Master, PlaysEachSoloBoardWellEvenWithNoSearch) {
  EXPECT_GT(mean_solo_score(shipped_weights(*game_named("4x4")), 4, 4), 25'000);
  EXPECT_GT(mean_solo_score(shipped_weights(*game_named("3x4")), 3, 4), 8'000);
  EXPECT_GT(mean_solo_score(shipped_weights(*game_named("3x3")), 3, 3), 3'000);
  EXPECT_GT(mean_solo_score(shipped_weights(*game_named("2x4")), 2, 4), 1'000);
}

TEST(Master, PlaysAsLevelFiveWhereThereIsNoNetwork) {
  for (const RulesRequest& request :
       {RulesRequest{.mode = Mode::race, .target_tile = 64},
        RulesRequest{.mode = Mode::duel, .board_size = 5}, RulesRequest{.board_size = 3}}) {
    Match match = start_match(*make_rules(request), Chance{"s", {}});
    ASSERT_EQ(game_of(match.position), nullptr);
    for (int move = 1; move <= 6 && !match.position.outcome; ++move) {
      const Seat seat = match.position.turn;
      const auto chosen = choose(Strategy::master, match.position, seat, move);
      ASSERT_EQ(chosen, choose(Strategy::expectimax, match.position, seat, move));
      match = play(match, seat, chosen.value(), MatchTime{move * 500})->match;
    }
  }
}

TEST(Master, ValuesExactlyTheLegalMovesAndTheSameInEverySymmetry) {
  for (Board board :
       {"512 256 64 4 / 2 8 16 2 / . . . 4 / . . . ."_board, "64 32 4 / 2 8 2 / . . ."_board}) {
    const Worths upright = shipped_values(solo_position(board), 0);
    for (std::size_t turns = 0; turns < 4; ++turns, board = rotated(board)) {
      const Worths turned = shipped_values(solo_position(board), 0);
      for (std::size_t i = 0; i < 4; ++i) {
        const Direction direction = clockwise.at((i + turns) % 4);
        const auto value = turned.at(static_cast<std::size_t>(direction));
        EXPECT_EQ(value.has_value(), move(board, direction).changed);
        EXPECT_EQ(value, upright.at(static_cast<std::size_t>(clockwise.at(i))));
      }
    }
  }
}

TEST(Master, SeesLargeTilesByTheirOrderHoweverLargeTheyAre) {
  const auto with_corner = [](const std::string& tiles) {
    return shipped_values(
        solo_position(board_from_text(tiles + " 64 8 / 2 4 16 4 / . 2 . 2 / . . . .")), 500);
  };
  EXPECT_EQ(with_corner("65536 32768"), with_corner("8192 2048"));
  EXPECT_EQ(with_corner("131072 65536"), with_corner("8192 2048"));
  const auto with_pair = [](const std::string& tiles) {
    return shipped_values(
        solo_position(board_from_text(tiles + " 8 / 2 4 16 4 / . 2 . 2 / . . . .")), 0);
  };
  EXPECT_EQ(with_pair("131072 65536 65536"), with_pair("65536 32768 32768"));
  EXPECT_EQ(with_pair("65536 32768 32768"), with_pair("32768 16384 16384"));
  EXPECT_NE(with_corner("32768 65536"), with_corner("65536 32768"));
  EXPECT_NE(with_corner("65536 65536"), with_corner("65536 32768"));
}

TEST(Master, FindsAnOpeningSafeButNeverMoreThanWhollySo) {
  const Position opening = solo_position("2 . . . / . . 2 . / . . . . / . . . ."_board);
  for (const std::optional<float>& safety : shipped_values(opening, 500)) {
    EXPECT_THAT(safety.value(), ::testing::AllOf(::testing::Gt(90), ::testing::Le(100)));
  }
}

TEST(Master, EndsARaceAtOnceWhenItCan) {
  Position position = start_match(traits_of(Mode::race).standard, Chance{"s", {}}).position;
  position.boards.first = "1024 8 4 . / 1024 2 . . / 4 . . . / 2 . . ."_board;
  EXPECT_THAT(choose(Strategy::master, position, Seat::first, 0).value(),
              ::testing::AnyOf(Direction::up, Direction::down));
}

TEST(Master, LearnsASmallBoardFromNothing) {
  const Game& game = *game_named("2x4");
  LearnedWeights learned{game.traits().weights};
  const auto course = game.new_course(1);
  const auto mean_of_next = [&](int lessons) {
    double sum = 0;
    for (int i = 0; i < lessons; ++i) sum += course->practise(learned).result;
    return sum / lessons;
  };
  const double at_first = mean_of_next(30);
  mean_of_next(500);
  EXPECT_GT(mean_of_next(100), 1.3 * at_first);
}

constexpr std::uint32_t few_weights = 1'000;  // Not a whole number of blocks.

float weight_in(const auto& weights, std::uint32_t index) { return weights.sum_of({&index, 1}); }

// Every seventh weight and the last, and the later ones more.
LearnedWeights some_learned_weights() {
  LearnedWeights learned{few_weights};
  for (std::uint32_t i = few_weights - 1; i < few_weights; i -= 7) {
    learned.correct({&i, 1}, (i % 2 == 0 ? 1.3F : -1.3F) * static_cast<float>(i));
  }
  return learned;
}

TEST(PackedWeights, KeepThoseThatMatterMostRoundedAndComeBackFromTheirBytes) {
  const LearnedWeights learned = some_learned_weights();
  const std::string bytes = PackedWeights::of(learned, {100, 0.5}).to_bytes();
  const auto packed = PackedWeights::from_bytes(bytes, few_weights);
  ASSERT_TRUE(packed);
  for (std::uint32_t i = 0; i < few_weights; ++i) {
    const float kept = i < few_weights - 700 ? 0 : std::round(2 * weight_in(learned, i)) / 2;
    ASSERT_EQ(weight_in(*packed, i), kept) << i;
  }
}

TEST(PackedWeights, AreRefusedWhenDamagedOrForAnotherGame) {
  const std::string bytes = PackedWeights::of(some_learned_weights(), {100, 0.5}).to_bytes();
  EXPECT_FALSE(PackedWeights::from_bytes(bytes, 2 * few_weights));
  EXPECT_FALSE(PackedWeights::from_bytes(bytes, few_weights - 1));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(PackedWeights::from_bytes(bytes.substr(0, size), few_weights)) << size;
  }
  std::string changed = bytes;
  ++changed[changed.size() - 8];
  EXPECT_FALSE(PackedWeights::from_bytes(changed, few_weights));
}

TEST(LearnedWeights, ComeBackWholeFromTheirFileAndOnlyForTheirGame) {
  const LearnedWeights learned = some_learned_weights();
  std::ostringstream out;
  write_learning("race", learned, 42, out);
  const auto read = [&](std::string_view game, LearnedWeights& into) {
    std::istringstream in{out.str()};
    return read_learning(in, game, into);
  };

  LearnedWeights again{few_weights};
  EXPECT_EQ(*read("race", again), 42);
  for (std::size_t i = 0; i < 2 * std::size_t{few_weights}; ++i) {
    ASSERT_EQ(again.weights()[i / 2], learned.weights()[i / 2]);
    ASSERT_EQ(again.errors()[i], learned.errors()[i]);
  }
  LearnedWeights fewer{few_weights / 2};
  EXPECT_EQ(read("duel", fewer).error().cause, "it is for another --game");
  EXPECT_EQ(read("race", fewer).error().cause, "it is damaged: it has too many weights");
  std::istringstream in{out.str()};
  EXPECT_EQ(read_network(in).error().cause, "it is from `train --game`");
}

}  // namespace
}  // namespace tilebout::bots
