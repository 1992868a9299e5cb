#include <gmock/gmock.h>

#include "engine/bots/learning.hpp"
#include "engine/bots/reloading.hpp"
#include "engine/bots/search.hpp"
#include "engine/bots/weights_file.hpp"
#include "engine/slide.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/matches.hpp"

namespace tilebout::bots {
namespace {

using ::testing::AnyOf;

Position position_of(const RulesRequest& rules, const Board& board) {
  return {.rules = *make_rules(rules), .boards = {board, board}};
}

Direction best_move(const Position& position, const Network* network = nullptr) {
  return choose(Strategy::expectimax, position, Seat::first, 0, network).value();
}

float worth_of(const Position& position, Direction direction, int spawns_ahead) {
  return worths_of_moves(position, Seat::first, {spawns_ahead})
      .at(static_cast<std::size_t>(direction))
      .value();
}

TEST(Bots, ChooseALegalMoveOnEverySizeAndNoneWhenTheyHaveNone) {
  for (const Strategy strategy : all_strategies) {
    for (const Mode mode : all_modes) {
      for (const int size : {3, 4, 8}) {
        Position position =
            start_match(*make_rules({.mode = mode, .board_size = size}), Chance{"s", {}}).position;
        EXPECT_THAT(legal_moves(position.boards.first),
                    ::testing::Contains(choose(strategy, position, Seat::first, 1).value()));
        position.boards.first = "2 4 / 4 2"_board;
        EXPECT_EQ(choose(strategy, position, Seat::first, 1), std::nullopt);
      }
    }
  }
}

TEST(Bots, InARaceTakeTheTargetAtOnce) {
  for (const Board& board :
       {"4 32 8 2 / 2 32 4 . / . . . . / . . . ."_board, "4 32 8 / 2 32 4 / . . ."_board}) {
    EXPECT_THAT(best_move(position_of({.mode = Mode::race, .target_tile = 64}, board)),
                AnyOf(Direction::up, Direction::down));
  }
}

TEST(Bots, InABattleValueACrushAndAThrowAndFearAStoneThatIsComing) {
  for (const Board& board :
       {"16 16 2 4 / # 4 8 2 / 2 8 . . / 4 2 . ."_board, "16 16 2 / # 4 . / 2 . ."_board}) {
    const Position race = position_of({.mode = Mode::race}, board);
    Position battle = position_of({.mode = Mode::battle}, board);
    EXPECT_GT(worth_of(battle, Direction::left, 0), worth_of(race, Direction::left, 0) + 100);

    const float in_peace = worth_of(battle, Direction::down, 1);
    battle.incoming.first = {MatchTime{900}};
    EXPECT_EQ(worth_of(battle, Direction::down, 1), in_peace) << "it is six moves away";
    battle.incoming.first = {MatchTime{100}};
    EXPECT_LT(worth_of(battle, Direction::down, 1), in_peace);
  }
}

TEST(Bots, FromLevelThreeWaitForTheReloadRatherThanWasteAVolley) {
  Position position = position_of({.version = 2}, "32 32 2 / 2 4 . / 4 . ."_board);
  const auto waits = [&](Strategy strategy, Direction direction) {
    return waits_to_reload(strategy, position, Seat::first, direction);
  };
  EXPECT_FALSE(waits(Strategy::steady, Direction::left));
  position.loaded_at.first = MatchTime{3000};
  EXPECT_TRUE(waits(Strategy::steady, Direction::left));
  EXPECT_FALSE(waits(Strategy::steady, Direction::down));
  EXPECT_FALSE(waits(Strategy::greedy, Direction::left));
  position.rules.time_limit = MatchTime{12'000};
  EXPECT_FALSE(waits(Strategy::expectimax, Direction::left)) << "the score will soon decide";
  position.rules.idle_limit = MatchTime{4000};
  EXPECT_FALSE(waits(Strategy::steady, Direction::left));
}

TEST(Bots, InADuelLeaveNoLargeMergeToTheOpponent) {
  // Left takes 4 points, and puts the two 256s in one column.
  const Board board = "2 2 256 8 / 4 256 16 32 / 8 16 32 64 / . 32 64 128"_board;
  const Position duel = position_of({.mode = Mode::duel}, board);
  EXPECT_LT(worth_of(duel, Direction::left, 1), -400);
  EXPECT_NE(best_move(duel), Direction::left);
}

TEST(Network, GivesABoardOneValueInAllItsSymmetries) {
  for (const Shape shape : {Shape::small, Shape::large}) {
    const Network network{shape};
    const auto indices_of = [&](const Board& board) {
      Network::Features features{};
      network.find_features(Grid4{board}, features);
      return std::multiset<std::uint32_t>{features.all().begin(), features.all().end()};
    };
    const Board board = "2 4 8 16 / 32 64 128 256 / 512 1024 2048 4096 / 8192 16384 32768 ."_board;
    EXPECT_EQ(indices_of(rotated(board)), indices_of(board));
    EXPECT_EQ(
        indices_of("16 8 4 2 / 256 128 64 32 / 4096 2048 1024 512 / . 32768 16384 8192"_board),
        indices_of(board));
    EXPECT_NE(indices_of(board.with(5, Cell{})), indices_of(board));
    EXPECT_LT(*indices_of(board).rbegin(), network.weights().size());
  }
}

TEST(Learner, PlaysFarBetterAfterAFewHundredGames) {
  Learner learner{Network{Shape::small}};
  const auto mean_of = [&](int first, int games) {
    Score sum = 0;
    for (int game = first; game < first + games; ++game) sum += learner.practise(0, game).score;
    return sum / games;
  };
  EXPECT_LT(mean_of(0, 5), 6'000);
  mean_of(5, 500);
  EXPECT_GT(mean_of(505, 50), 10'000);
}

class WeightsFile : public ::testing::Test {
 protected:
  void SetUp() override {
    learner.practise(0, 1);
    std::ostringstream out;
    write_network(learner.network(), 7, out);
    bytes = out.str();
  }

  static std::string refusal_of(const std::string& file) {
    std::istringstream in{file};
    const auto trained = read_network(in);
    return trained ? "accepted" : trained.error().cause;
  }

  Learner learner{Network{Shape::small}};
  std::string bytes;
};

TEST_F(WeightsFile, GivesBackEveryWeight) {
  std::istringstream in{bytes};
  const Trained back = *read_network(in);
  EXPECT_EQ(back.games, 7);
  int learned = 0;
  for (std::size_t i = 0; i < back.network.weights().size(); ++i) {
    ASSERT_EQ(back.network.weights()[i], learner.network().weights()[i]);
    learned += back.network.weights()[i] != 0 ? 1 : 0;
  }
  EXPECT_GT(learned, 100);
}

TEST_F(WeightsFile, IsRefusedWhereverItIsDamagedOrCut) {
  for (std::size_t at = 0; at < bytes.size(); at += at < 100 ? 1 : 1'009) {
    std::string damaged = bytes;
    damaged[at] ^= 4;
    ASSERT_NE(refusal_of(damaged), "accepted") << at;
    ASSERT_NE(refusal_of(bytes.substr(0, at)), "accepted") << at;
  }
  using ::testing::HasSubstr;
  EXPECT_THAT(refusal_of(bytes.substr(0, bytes.size() - 1)), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of(bytes + "\n"), HasSubstr("past its end"));
  EXPECT_THAT(refusal_of(std::string{bytes}.replace(16, 1, "\2")), HasSubstr("version 2"));
  EXPECT_THAT(refusal_of("{}"), HasSubstr("not a file that"));

  std::ostringstream state;
  write_errors(learner.errors(), Shape::small, state);
  EXPECT_THAT(refusal_of(state.str()), HasSubstr("no weights"));
}

}  // namespace
}  // namespace tilebout::bots
