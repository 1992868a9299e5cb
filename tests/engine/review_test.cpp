#include "engine/review/review.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "engine/review/grading.hpp"
#include "proto/review.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/matches.hpp"
#include "tests/support/solo_games.hpp"

namespace tilebout::review {
namespace {

using bots::Strategy;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::play_match;
using testing::play_solo;

template <class Played>
Review review_of(const Played& played) {
  return (*Reviewer::of(played)).finish();
}

template <class Played>
std::string refusal_of(const Played& played) {
  const auto reviewer = Reviewer::of(played);
  return reviewer ? "none" : reviewer.error().cause;
}

// A 2 spawns on the first empty cell.
Recording one_move(const Board& board, Direction direction) {
  return {board, {{direction, {pick_empty_cell(move(board, direction).board, {}), Cell::two()}}}};
}

const Rules& newest(Mode mode) { return traits_of(mode, newest_rules_version).standard; }

Replay resigned_at_once(const Rules& rules) {
  const std::string seed = sha256("seed");
  return {.rules = rules,
          .commitment = sha256(seed),
          .seed = seed,
          .outcome = {Seat::first, EndReason::resigned, MatchTime{5}}};
}

TEST(Review, CallsAMoveThatMustLockTheBoardABlunderAndNamesABetterOne) {
  // Left frees only the top right corner, where neither a 2 nor a 4 can merge.
  const Board doomed = "8 8 32 64 / 2 16 128 8 / 4 32 256 16 / 8 64 512 1024"_board;
  ASSERT_TRUE(is_locked(move(doomed, Direction::left).board.with(3, Cell::two())));

  const SeatReview seat = review_of(one_move(doomed, Direction::left)).seats.at(0);
  const ReviewedMove& reviewed = seat.moves.at(0);
  EXPECT_EQ(reviewed.grade, Grade::blunder);
  EXPECT_EQ(reviewed.best, Direction::right);
  EXPECT_TRUE(reviewed.turning_point);
  EXPECT_EQ(reviewed.loss, reviewed.values[1].value() - reviewed.values[0].value());
  EXPECT_EQ(reviewed.values[2], std::nullopt);
  EXPECT_EQ(reviewed.luck, 0);
  EXPECT_EQ(seat.accuracy, 0);

  const SeatReview better = review_of(one_move(doomed, Direction::right)).seats.at(0);
  EXPECT_EQ(better.loss, 0);
  EXPECT_EQ(better.accuracy, 100);
}

TEST(Review, OfASoloGameStandsAtTheValueOfEachBestMove) {
  const Review review = review_of(play_solo(Board{}, Strategy::greedy, 1, 40));
  const std::vector<ReviewedMove>& moves = review.seats.at(0).moves;
  ASSERT_EQ(review.standing.size(), 41);
  for (std::size_t i = 0; i < moves.size(); ++i) {
    EXPECT_EQ(review.standing[i], moves[i].values.at(static_cast<std::size_t>(moves[i].best))) << i;
  }
}

TEST(Review, DoesNotTakeA65536ForA32768) {
  const auto reviewed = [](const Board& board) {
    return review_of(one_move(board, Direction::up)).seats.at(0).moves.at(0);
  };
  const auto beside = reviewed(". 2 4 2 / 2 4 8 16 / 256 128 64 32 / 65536 32768 2048 1024"_board);
  const auto lower = reviewed(". 2 4 2 / 2 4 8 16 / 256 128 64 32 / 32768 16384 2048 1024"_board);
  const auto pair = reviewed(". 2 4 2 / 2 4 8 16 / 256 128 64 32 / 32768 32768 2048 1024"_board);
  EXPECT_EQ(beside.values[1], std::nullopt) << "right would merge a pair";
  EXPECT_NE(pair.values[1], std::nullopt);
  EXPECT_EQ(beside.values, lower.values);
}

TEST(Review, GivesTheSameInStepsAsAllAtOnce) {
  const Replay replay = play_match(Mode::race, 1).replay;
  Reviewer reviewer = *Reviewer::of(replay);
  ASSERT_EQ(reviewer.moves_in_all(), replay.moves.size());
  for (std::size_t done = 7; reviewer.advance(7); done += 7) ASSERT_EQ(reviewer.moves_done(), done);
  EXPECT_EQ(reviewer.moves_done(), replay.moves.size());
  EXPECT_EQ(wire::to_proto(std::move(reviewer).finish()).SerializeAsString(),
            wire::to_proto(review_of(replay)).SerializeAsString());
}

TEST(Review, FindsTheStrongerPlayerMoreAccurateOnEachSoloBoard) {
  for (const auto& [height, width] : {std::pair{4, 4}, {3, 4}, {3, 3}, {2, 4}}) {
    const Board board = *Board::rectangle(height, width);
    const auto accuracy = [&](Strategy strategy) {
      double sum = 0;
      for (const std::uint64_t seed : {1, 2, 3}) {
        sum += review_of(play_solo(board, strategy, seed, 120)).seats.at(0).accuracy;
      }
      return sum / 3;
    };
    const double steady = accuracy(Strategy::steady);
    EXPECT_LT(accuracy(Strategy::random), steady) << board;
    EXPECT_LT(steady, accuracy(Strategy::master)) << board;
  }
}

TEST(Review, OfAMatchAccountsForEveryMoveSpawnAndStone) {
  for (const Mode mode : all_modes) {
    SCOPED_TRACE(traits_of(mode).name);
    const auto played = play_match(newest(mode), {Strategy::random, Strategy::steady}, 4);
    const bots::Game* game = bots::game_of(played.end);
    ASSERT_NE(game, nullptr);
    BySeat<std::vector<Direction>> moves;
    BySeat<double> luck;
    int stones = 0;
    ASSERT_TRUE(verify(played.replay, [&](const Position& after, const Event* event) {
      if (event == nullptr) return;
      luck[event->seat] += luck_of(*game, after, event->seat, event->placed_cell);
      if (event->direction) moves[event->seat].push_back(*event->direction);
      stones += event->direction ? 0 : 1;
    }));
    EXPECT_EQ(stones > 0, mode == Mode::battle);

    const Review review = review_of(played.replay);
    ASSERT_EQ(review.seats.size(), 2U);
    for (const Seat seat : both_seats) {
      const SeatReview& own = review.seats.at(index_of(seat));
      EXPECT_TRUE(std::ranges::equal(own.moves, moves[seat], {}, &ReviewedMove::played));
      EXPECT_DOUBLE_EQ(own.luck, luck[seat]);
    }
    EXPECT_LT(review.seats[0].accuracy, review.seats[1].accuracy);
    EXPECT_EQ(review.unit, bots::ValueUnit::percent);
    EXPECT_THAT(review.not_measured, HasSubstr("not measured"));
    ASSERT_EQ(review.standing.size(), played.replay.moves.size() + 1);
    EXPECT_NEAR(review.standing.front(), 50, 15);
    ASSERT_EQ(played.replay.outcome.reason, EndReason::locked);
    EXPECT_EQ(review.standing.back(), played.replay.outcome.winner == Seat::first ? 100 : 0);
  }
}

// The sum of the luck of all that could land next, each by its chance, and of its size.
std::pair<double, double> mean_luck_and_size(const Position& before, Seat seat, bool of_stone) {
  const Board& board = before.board_of(seat);
  using Odds = std::vector<std::pair<Cell, double>>;
  const Odds odds =
      of_stone ? Odds{{Cell::stone(), 1}} : Odds{{Cell::two(), 0.9}, {Cell::four(), 0.1}};
  std::pair<double, double> sums;
  for (int cell = 0; cell < board.cell_count(); ++cell) {
    if (!board[cell].is_empty()) continue;
    for (const auto& [content, chance] : odds) {
      Position after = before;
      after.boards[before.board_owner(seat)] = board.with(cell, content);
      const double luck = luck_of(*bots::game_of(before), after, seat, cell);
      sums.first += chance * luck;
      sums.second += chance * std::abs(luck);
    }
  }
  return sums;
}

TEST(Luck, AveragesZeroOverAllThatCouldHaveCome) {
  const Board crowded = ". 2 8 . / 4 16 32 . / 8 64 128 4 / 512 256 16 2"_board;
  std::vector<Position> positions{bots::solo_position(crowded),
                                  bots::solo_position(". 2 8 / . 16 4 / 64 32 8"_board),
                                  bots::solo_position(". 2 . 8 / 64 32 8 4"_board)};
  for (const Mode mode : all_modes) {
    positions.push_back({.rules = newest(mode), .boards = {crowded, crowded}});
  }
  for (const Position& position : positions) {
    ASSERT_NE(bots::game_of(position), nullptr);
    for (const bool of_stone : {false, position.rules.mode == Mode::battle}) {
      const Seat seat = position.rules.time_limit == MatchTime{} ? Seat::first : Seat::second;
      const auto [mean, size] = mean_luck_and_size(position, seat, of_stone);
      EXPECT_GT(size, 0) << bots::game_of(position)->traits().name;
      EXPECT_LE(std::abs(mean), size * 1e-5) << bots::game_of(position)->traits().name;
    }
  }
}

TEST(Luck, IsBadForTheSpawnThatLocksTheBoard) {
  const auto luck = [](const Board& board) {
    return luck_of(*bots::game_named("3x3"), bots::solo_position(board), Seat::first, 0);
  };
  EXPECT_LT(luck("4 2 8 / 8 16 32 / 256 128 64"_board), 0);
  EXPECT_GT(luck("2 2 8 / 8 16 32 / 256 128 64"_board), 0);
}

TEST(Review, OfAGameWithNoMovesHasOnlyItsStart) {
  const Review solo = review_of(Recording{". 2 . / . . . / 2 . ."_board});
  EXPECT_EQ(solo.standing.size(), 1U);
  EXPECT_EQ(solo.seats.at(0).verdict, "You made no move.");

  const Review match = review_of(resigned_at_once(newest(Mode::race)));
  EXPECT_THAT(match.standing, ElementsAre(::testing::FloatNear(50, 15)));
  EXPECT_EQ(match.seats.at(1).verdict, "You made no move. You resigned.");
}

TEST(Review, SaysWhichMatchItHasNoNetworkFor) {
  const auto refusal = [](const RulesRequest& request) {
    return refusal_of(resigned_at_once(*make_rules(request)));
  };
  EXPECT_EQ(refusal({.mode = Mode::race, .board_size = 5}),
            "there is no network for a race on 5x5");
  EXPECT_EQ(refusal({.mode = Mode::race, .target_tile = 512}),
            "there is no network for a race to 512");
  EXPECT_EQ(refusal({.mode = Mode::duel, .board_size = 3}),
            "there is no network for a duel on 3x3");
  EXPECT_EQ(refusal({.mode = Mode::battle, .version = 1}),
            "there is no network for a battle under version 1 of the rules");
  EXPECT_EQ(refusal({.mode = Mode::race, .time_limit_ms = 60'000}), "none");
}

TEST(Review, RefusesWhatTheRulesCannotHaveGiven) {
  Replay forged = play_match(Mode::race, 1).replay;
  forged.scores.first += 4;
  EXPECT_THAT(refusal_of(forged), HasSubstr("the replay does not verify: the scores are"));

  EXPECT_EQ(refusal_of(Recording{*Board::empty(5)}), "there is no network for a solo game on 5x5");
  EXPECT_THAT(refusal_of(Recording{"# . . / . . . / . . 2"_board}), HasSubstr("with stones"));
  EXPECT_THAT(refusal_of(Recording{"65536 . . / . . . / . . 2"_board}),
              HasSubstr("a tile of 65536 on 3x3"));
  EXPECT_EQ(refusal_of(Recording{"131072 . . . / . . . . / . . . . / . . . 2"_board}), "none");

  const Board board = "2 . . / . . . / . . ."_board;
  EXPECT_EQ(refusal_of(one_move(board, Direction::left)), "move 1 changes nothing");
  for (const Spawn spawn : {Spawn{2, Cell::two()}, Spawn{9, Cell::two()}, Spawn{-1, Cell::two()},
                            Spawn{0, Cell::four().doubled()}}) {
    EXPECT_EQ(refusal_of(Recording{board, {{Direction::right, spawn}}}),
              "the spawn of move 1 is not a 2 or a 4 on an empty cell");
  }
}

TEST(Grading, HasThresholdsForEveryGame) {
  for (const bots::Game* game : bots::all_games()) {
    EXPECT_GT(thresholds_of(*game).blunder, thresholds_of(*game).mistake);
  }
}

TEST(Grading, WeighsEachMoveByTheRootOfItsStake) {
  const ReviewedMove forced{.values = {5.0F}};
  const ReviewedMove best{.values = {9.0F, 0.0F}};
  const ReviewedMove worst{.played = Direction::right, .values = {9.0F, 8.0F}, .loss = 1};
  const ReviewedMove halfway{.played = Direction::right, .values = {9.0F, 7.0F, 5.0F}, .loss = 2};
  EXPECT_EQ(accuracy_of(std::array{forced}, {1, 5}), 100);
  EXPECT_EQ(accuracy_of(std::array{forced, halfway}, {1, 5}), 50);
  EXPECT_EQ(accuracy_of(std::array{best, worst}, {1, 5}), 75);
  EXPECT_EQ(accuracy_of(std::array{worst}, {16, 20}), 75) << "no stake is below the noise";
}

TEST(Grading, TakesTheThreeCostliestMistakesThatAreApartAsTurningPoints) {
  std::vector<ReviewedMove> moves(40);
  for (const auto& [at, loss] : {std::pair{1, 5.0F}, {10, 8}, {11, 9}, {20, 4}, {30, 6}}) {
    moves.at(at) = {.loss = loss, .grade = Grade::mistake};
  }
  moves.at(35).loss = 20;
  mark_turning_points(moves);
  std::vector<std::size_t> marked;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (moves[i].turning_point) marked.push_back(i);
  }
  EXPECT_THAT(marked, ElementsAre(1, 11, 30));
}

TEST(ReviewMessage, HasPercentagesInHundredthsAndCountsMovesFromOne) {
  const ReviewedMove sound{.values = {50.0F, std::nullopt, 12.346F, 0.0F}, .luck = -1.5F};
  const ReviewedMove blunder{
      Direction::up, Direction::down, {{{}, {}, 1.0F, 31.0F}}, 30, 0.25F, Grade::blunder, true};
  Review review{
      bots::ValueUnit::percent, {{{sound, blunder}, 61.239, 30, -1.25, "So."}}, {50, 7.5}};
  const v1::Review message = wire::to_proto(review);
  const v1::SeatReview& seat = message.seats(0);
  EXPECT_THAT(message.standing(), ElementsAre(5'000, 750));
  EXPECT_THAT(seat.values(), ElementsAre(5'000, -1, 1'235, 0, -1, -1, 100, 3'100));
  EXPECT_THAT(seat.spawn_luck(), ElementsAre(-150, 25));
  EXPECT_EQ(seat.accuracy(), 61.24);
  EXPECT_EQ(seat.moves(), 2U);
  ASSERT_EQ(seat.mistakes_size(), 1);
  EXPECT_EQ(seat.mistakes(0).ShortDebugString(),
            "move: 2 played: DIRECTION_UP best: DIRECTION_DOWN loss: 30 severity: SEVERITY_BLUNDER "
            "turning_point: true");

  review.unit = bots::ValueUnit::points;
  EXPECT_THAT(wire::to_proto(review).standing(), ElementsAre(50, 8));
}

}  // namespace
}  // namespace tilebout::review
