#include "server/core/organisers/tournament/pairing/arena.hpp"

#include "tests/pairing/swiss_event.hpp"

namespace tilebout::server::pairing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Free = std::vector<ArenaEntrant>;

bool may_meet(const ArenaEntrant& one, const ArenaEntrant& other) {
  return (one.last_opponent != other.number && other.last_opponent != one.number) ||
         (one.waited >= 15s && other.waited >= 15s);
}

std::size_t most_pairs(Free free) {
  if (free.empty()) return 0;
  const ArenaEntrant one = free.back();
  free.pop_back();
  std::size_t most = most_pairs(free);
  for (std::size_t other = 0; other < free.size() && 2 * most < free.size(); ++other) {
    if (!may_meet(one, free[other])) continue;
    Free rest = free;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(other));
    most = std::max(most, 1 + most_pairs(rest));
  }
  return most;
}

// Numbered by place. Several may have the same last opponent, as when they paused and that one
// played on.
Free random_free(Number size, Dice& dice) {
  Free free;
  for (Number number = 0; number < size; ++number) {
    const auto last = static_cast<Number>(dice.roll() % (size + 1));
    free.push_back({number, last == number ? std::nullopt : std::optional{last},
                    std::chrono::milliseconds{dice.roll() % 20'000}});
  }
  return free;
}

TEST(ArenaPairs, AreNeighboursInTheStandingsWithSeatZeroForTheOneWhoHasHadItLess) {
  const Free free{{.number = 7, .seat_balance = -1},
                  {.number = 3},
                  {.number = 9, .seat_balance = 2},
                  {.number = 1, .seat_balance = 1}};
  EXPECT_THAT(arena_pairs(free, 4), ElementsAre(Pair{7, 3}, Pair{1, 9}));
  EXPECT_THAT(arena_pairs(std::span{free}.first(1), 4), IsEmpty());
  EXPECT_THAT(arena_pairs({}, 0), IsEmpty());
}

TEST(ArenaPairs, RepeatOnlyIfNobodyElseIsActiveOrBothHaveWaited15Seconds) {
  EXPECT_THAT(arena_pairs(Free{{0, 1, 0s}, {1, 0, 0s}}, 3), IsEmpty());
  EXPECT_THAT(arena_pairs(Free{{0, 1, 0s}, {1, 2, 0s}}, 3), IsEmpty());
  EXPECT_THAT(arena_pairs(Free{{0, 2, 0s}, {1, 0, 0s}}, 3), IsEmpty());
  EXPECT_THAT(arena_pairs(Free{{0, 1, 60s}, {1, 0, 14'999ms}}, 3), IsEmpty());
  EXPECT_THAT(arena_pairs(Free{{0, 1, 15s}, {1, 0, 15s}}, 3), ElementsAre(Pair{1, 0}));
  EXPECT_THAT(arena_pairs(Free{{0, 1, 0s}, {1, 0, 0s}}, 2), ElementsAre(Pair{1, 0}));
}

TEST(ArenaPairs, SplitAnotherPairSoThatTheLastTwoDoNotWait) {
  EXPECT_THAT(arena_pairs(Free{{0, 8, 0s}, {1, 9, 0s}, {2, 3, 0s}, {3, 2, 0s}}, 6),
              ElementsAre(Pair{3, 0}, Pair{2, 1}));
}

TEST(ArenaPairs, AreAsManyAsBruteForceFindsAndIncludeWhoeverHasWaitedLongest) {
  Dice dice{1};
  for (int trial = 0; trial < 3'000; ++trial) {
    const Free free = random_free(2 + trial % 7, dice);
    const std::vector<Pair> pairs = arena_pairs(free, 10);
    ASSERT_EQ(pairs.size(), most_pairs(free)) << "trial " << trial;

    std::set<Number> paired;
    for (const Pair& pair : pairs) {
      ASSERT_TRUE(may_meet(free[pair.first], free[pair.second.value()])) << "trial " << trial;
      paired.insert({pair.first, *pair.second});
    }
    ASSERT_EQ(paired.size(), 2 * pairs.size()) << "trial " << trial;

    const ArenaEntrant& longest = *std::ranges::max_element(free, {}, &ArenaEntrant::waited);
    const bool can_play = std::ranges::any_of(free, [&](const ArenaEntrant& other) {
      return other.number != longest.number && may_meet(longest, other);
    });
    ASSERT_EQ(paired.contains(longest.number), can_play) << "trial " << trial;
  }
}

TEST(ArenaPairs, StayWithinTwoPlacesWhenAThousandHaveJustPlayedTheirNeighbours) {
  Free free;
  for (Number number = 0; number < 1'000; ++number) free.push_back({number, number ^ 1U});
  const std::vector<Pair> pairs = arena_pairs(free, 1'000);
  ASSERT_EQ(pairs.size(), 500);
  for (const Pair& pair : pairs) EXPECT_EQ(pair.first - pair.second.value(), 2);
}

}  // namespace
}  // namespace tilebout::server::pairing
