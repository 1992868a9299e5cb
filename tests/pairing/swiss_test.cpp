#include "tests/pairing/swiss_event.hpp"

namespace tilebout::server::pairing {
namespace {

using ::testing::ElementsAre;
using ::testing::Optional;

int most_rounds(Number size) { return std::min(20, static_cast<int>(size - 1 + size % 2)); }

TEST(Swiss, BeginsWithTheTopHalfAgainstTheBottomHalfInAlternateSeats) {
  EXPECT_THAT(swiss_round(SwissEvent{9, 0}.standings(), 4),
              Optional(ElementsAre(Pair{0, 4}, Pair{5, 1}, Pair{2, 6}, Pair{7, 3}, Pair{8})));

  const std::vector<Pair> large = swiss_round(SwissEvent{1'000, 0}.standings(), 11).value();
  ASSERT_EQ(large.size(), 500);
  for (Number top = 0; top < 500; ++top) {
    EXPECT_EQ(large[top], (top % 2 == 0 ? Pair{top, top + 500} : Pair{top + 500, top}));
  }
}

TEST(Swiss, PairsAFieldThatHasShrunkToTwoOrOneOrNobody) {
  SwissEvent event{2, 0};
  EXPECT_EQ(event.play_rounds(3, 3), 1);
  EXPECT_THAT(swiss_round(SwissEvent{1, 0}.standings(), 3), Optional(ElementsAre(Pair{0})));
  EXPECT_THAT(swiss_round({}, 3), Optional(ElementsAre()));
}

TEST(Swiss, GivesEveryFieldUpTo21AllTheRoundsOfARoundRobin) {
  for (Number size = 3; size <= 21; ++size) {
    for (int seed = 0; seed < (size <= 10 ? 40 : 4); ++seed) {
      SwissEvent event{size, size * 1'000 + seed};
      const int rounds = most_rounds(size);
      ASSERT_EQ(event.play_rounds(rounds, rounds), rounds) << size << " with seed " << seed;
    }
  }
}

TEST(Swiss, GivesTheByeToTheLowestWhoHasHadNoneInEveryRound) {
  for (Number size = 3; size <= 15; size += 2) {
    for (int seed = 0; seed < 10; ++seed) {
      SwissEvent event{size, size * 1'000 + seed};
      for (int left = most_rounds(size); left > 0; --left) {
        std::vector<SwissEntrant> field = event.standings();
        const std::vector<Pair> pairs = swiss_round(field, left).value();
        std::erase_if(field, [](const SwissEntrant& one) { return one.byes > 0; });
        ASSERT_EQ(pairs.back(), Pair{field.back().number}) << size << " with seed " << seed;
        event.play(pairs);
      }
    }
  }
}

TEST(Swiss, GivesNoSecondByeToOneWhoLeavesAndReturnsInLastPlace) {
  SwissEvent event{9, 1};
  ASSERT_EQ(event.play_rounds(1, 8), 1);
  ASSERT_EQ(event.entrants[8].byes, 1);
  event.away = {8};
  ASSERT_EQ(event.play_rounds(2, 7), 2);
  event.away.clear();
  for (int left = 5; left > 0; --left) {
    event.entrants[8].half_points = 0;
    ASSERT_EQ(event.play_rounds(1, left), 1);
  }
  EXPECT_EQ(event.entrants[8].byes, 1);
}

TEST(Swiss, NeverRepeatsAPairWhileEntrantsComeAndGo) {
  for (int seed = 0; seed < 40; ++seed) {
    SwissEvent event{static_cast<Number>(12 + seed % 12), static_cast<std::uint64_t>(seed)};
    for (int left = 12; left > 0; --left) {
      event.away = {event.below(event.entrants.size()), event.below(event.entrants.size())};
      const int played = event.play_rounds(1, left);
      if (left > 7) {
        EXPECT_EQ(played, 1) << "seed " << seed << ": nobody can have met half the field";
      }
    }
  }
}

TEST(Swiss, KeepsALargeFieldsPointsAndSeatsCloseFor20Rounds) {
  SwissEvent event{301, 1};
  for (int left = 20; left > 0; --left) {
    const std::vector<SwissEntrant> field = event.standings();
    const std::vector<Pair> pairs = swiss_round(field, left).value();
    int differences = 0;
    for (const Pair& pair : pairs) {
      differences += std::abs(event.entrants[pair.first].half_points -
                              event.entrants[pair.second.value_or(pair.first)].half_points);
    }
    // That is what it would cost if one pair crossed every gap between two score groups.
    EXPECT_LE(differences, field.front().half_points - field.back().half_points);
    event.play(pairs);
  }
  for (const SwissEntrant& entrant : event.entrants) {
    EXPECT_LE(std::abs(entrant.seat_balance), 4);
    EXPECT_LE(entrant.byes, 1);
  }
}

TEST(Swiss, LooksFurtherInALargeFieldWhenAllOfAnEntrantsNeighboursHaveBeenMet) {
  SwissEvent event{200, 1};
  for (Number other = 1; other < 199; ++other) event.entrants[0].met.push_back(other);
  EXPECT_EQ(swiss_round(event.standings(), 1).value().front(), (Pair{0, 199}));
  event.entrants[0].met.push_back(199);
  EXPECT_EQ(swiss_round(event.standings(), 1), std::nullopt);
}

}  // namespace
}  // namespace tilebout::server::pairing
