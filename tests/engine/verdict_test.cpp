#include "engine/review/verdict.hpp"

#include <gmock/gmock.h>

namespace tilebout::review {
namespace {

SeatReview seat_with(double accuracy, double loss, double luck, std::size_t moves = 100) {
  return {std::vector<ReviewedMove>(moves), accuracy, loss, luck};
}

// Both seats last moved at 10 s.
Position ended(Mode mode, std::optional<Seat> winner, EndReason reason,
               MatchTime at = MatchTime{10'000}) {
  return {.rules = traits_of(mode).standard,
          .moved_at = {MatchTime{10'000}, MatchTime{10'000}},
          .clocks = {MatchTime{5'000}, MatchTime{5'000}},
          .outcome = Outcome{winner, reason, at}};
}

TEST(Verdict, ComparesThePlayAndTheLuckOfBothSeats) {
  const auto verdict = [](const SeatReview& own) {
    return match_verdict(own, seat_with(80, 50, 20),
                         ended(Mode::race, Seat::second, EndReason::locked), Seat::first);
  };
  EXPECT_EQ(verdict(seat_with(90, 20, 5)), "You played better, and the tiles went against you.");
  EXPECT_EQ(verdict(seat_with(70, 90, 40)),
            "Your opponent played better, and the tiles went your way.");
  EXPECT_EQ(verdict(seat_with(81, 55, 25)),
            "You played about as well as your opponent, and the tiles were fair.");
  EXPECT_EQ(verdict(seat_with(90, 90, 20)),
            "You were more accurate but your errors cost more, and the tiles were fair.");
  EXPECT_EQ(verdict(seat_with(70, 20, 20)),
            "You were less accurate but your errors cost less, and the tiles were fair.");
  EXPECT_EQ(verdict(seat_with(80, 90, 20)),
            "You were about as accurate but your errors cost more, and the tiles were fair.");
  EXPECT_EQ(verdict(seat_with(100, 0, 0, 3)), "There were too few moves to compare your play.");
}

TEST(Verdict, TellsEachSeatOfAnEndThatDidNotComeOnTheBoards) {
  const auto endings = [](const Position& end) {
    const SeatReview even = seat_with(80, 0, 0);
    std::string both;
    for (const Seat seat : both_seats) {
      const std::string verdict = match_verdict(even, even, end, seat);
      both += verdict.substr(verdict.find('.') + 1);
    }
    return both;
  };
  using enum EndReason;
  EXPECT_EQ(endings(ended(Mode::race, Seat::first, target)), "");
  EXPECT_EQ(endings(ended(Mode::race, Seat::first, resigned)),
            " Your opponent resigned. You resigned.");
  EXPECT_EQ(endings(ended(Mode::battle, Seat::second, idle)),
            " You lost by not moving in time. Your opponent lost by not moving in time.");
  EXPECT_EQ(endings(ended(Mode::battle, {}, idle)),
            " You both stopped moving, so it was a draw."
            " You both stopped moving, so it was a draw.");
  EXPECT_EQ(endings(ended(Mode::duel, {}, locked)), " It was a draw. It was a draw.");
  EXPECT_EQ(endings(ended(Mode::race, {}, aborted)),
            " The match was aborted. The match was aborted.");
  EXPECT_EQ(endings(ended(Mode::duel, Seat::second, time, MatchTime{15'000})),
            " Your clock ran out. Your opponent's clock ran out.");
  for (const Mode mode : all_modes) {
    EXPECT_EQ(endings(ended(mode, Seat::first, time, MatchTime{12'000})),
              " Time ran out with you ahead on points. Time ran out with you behind on points.");
  }
}

TEST(Verdict, SaysThatTheWinnerWasFasterButNotThatTheLoserLockedSooner) {
  const SeatReview winner = seat_with(70, 0, 0, 950);
  const SeatReview loser = seat_with(90, 0, 0, 600);
  Position end = ended(Mode::race, Seat::second, EndReason::target);
  EXPECT_EQ(match_verdict(loser, winner, end, Seat::first),
            "You played better, and the tiles were fair. "
            "Your opponent was faster, with 950 moves to 600.");
  EXPECT_THAT(match_verdict(winner, loser, end, Seat::second),
              ::testing::EndsWith("You were faster, with 950 moves to 600."));

  end.moved_at.first = MatchTime{6'000};
  EXPECT_EQ(match_verdict(loser, winner, end, Seat::first),
            "You played better, and the tiles were fair.");
}

TEST(Verdict, OfASoloGameCountsItsMistakesAndWeighsThemAgainstBadLuck) {
  EXPECT_EQ(solo_verdict(seat_with(99, 100, 400), 5'000),
            "You made no clear mistake, and the tiles were fair.");
  SeatReview own = seat_with(90, 900, -2'000);
  own.moves[0].grade = Grade::blunder;
  EXPECT_EQ(solo_verdict(own, 5'000),
            "You made 1 blunder, and the tiles went against you. "
            "The tiles cost you more than your moves did.");
  own.moves[1].grade = own.moves[2].grade = Grade::mistake;
  own.loss = 2'500;
  EXPECT_EQ(solo_verdict(own, 5'000),
            "You made 1 blunder and 2 mistakes, and the tiles went against you. "
            "Your moves cost you more than the tiles did.");
}

}  // namespace
}  // namespace tilebout::review
