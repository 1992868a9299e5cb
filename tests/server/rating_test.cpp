#include "server/core/organisers/queue/matchmaker.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::server {
namespace {

using namespace std::chrono_literals;

TEST(Glicko, GivesTheWorkedExampleOfGlickmansPaper) {
  const std::array<glicko::Game, 3> games{{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}};
  const glicko::Skill after = glicko::after_games({1500, 200, 0.06}, games, 0.5);
  EXPECT_NEAR(after.value, 1464.06, 0.02);
  EXPECT_NEAR(after.deviation, 151.52, 0.02);
  EXPECT_NEAR(after.volatility, 0.05999, 0.00001);
}

TEST(Glicko, StaysFiniteAfterTheGreatestUpset) {
  const std::array<glicko::Game, 1> games{{{{3500, 40}, 1}}};
  const glicko::Skill after = glicko::after_games({100, 40, 0.06}, games, glicko::ladder_tau);
  EXPECT_GT(after.value, 100);
  EXPECT_LT(after.value, 120);
}

TEST(Rating, GrowsDoubtfulWithAbsenceAndIsProvisionalFromADeviationOf110) {
  const WallTime then{std::chrono::days{20'000}};
  const Rating rating{{1800, 60, 0.06}, 40, then};
  const auto after = [&](int days) { return describe(rating, Mode::race, then + 24h * days); };
  EXPECT_EQ(after(0).deviation(), 60);
  EXPECT_LT(after(78).deviation(), 110);
  EXPECT_FALSE(after(78).provisional());
  EXPECT_GT(after(79).deviation(), 110);
  EXPECT_TRUE(after(79).provisional());
  EXPECT_EQ(after(10'000).deviation(), 350);
  EXPECT_EQ(after(10'000).value(), 1800);
  EXPECT_TRUE(describe({{1800, 110, 0.06}, 9, then}, Mode::race, then).provisional());
}

class Queue : public ::testing::Test {
 protected:
  // The rating is also the player's id.
  void add(int rating, Duration at = {}, double deviation = 60) {
    const Seeker::Wish wish{{}, {static_cast<double>(rating), deviation}};
    queue.add({PlayerId{rating}, {wish}, Instant{at}}, Instant{at});
  }

  std::set<int> take(Duration at = {}) {
    const auto pair = queue.take(Instant{at});
    if (!pair) return {};
    return {static_cast<int>(pair->first), static_cast<int>(pair->second)};
  }

  Matchmaker queue{12s};
};

TEST_F(Queue, PairsAFitAtOnceWithTheNearest) {
  add(1400);
  add(1560);
  EXPECT_TRUE(take().empty());
  add(1490);
  EXPECT_EQ(take(), (std::set{1490, 1560}));
  EXPECT_EQ(queue.next_pair_at(), std::nullopt);
}

TEST_F(Queue, WidensTheGapWithTheWait) {
  add(1500);
  add(1720, 1s);
  EXPECT_EQ(queue.next_pair_at(), Instant{2s});
  EXPECT_TRUE(take(1'999ms).empty());
  EXPECT_EQ(take(2s), (std::set{1500, 1720}));
}

TEST_F(Queue, LetsAnyoneDoAfterTenSeconds) {
  add(500);
  add(2900, 9s);
  EXPECT_EQ(queue.next_pair_at(), Instant{10s});
  queue.remove(PlayerId{2900}, Instant{9s});
  add(3000, 11s);
  EXPECT_EQ(take(11s), (std::set{500, 3000}));
}

TEST_F(Queue, WidensAtOnceForANewPlayer) {
  add(2000);
  add(1500, {}, 350);
  EXPECT_EQ(take(), (std::set{1500, 2000}));
}

TEST_F(Queue, PairsTenThousandWaitingSeekersWithTheirNeighbours) {
  for (int i = 1; i <= 10'000; ++i) add(i * 2'000 + i % 2 * 500);
  EXPECT_TRUE(take(9s).empty());
  for (int i = 0; i < 5'000; ++i) {
    const std::set<int> pair = take(10s);
    ASSERT_EQ(pair.size(), 2);
    ASSERT_EQ(*pair.rbegin() - *pair.begin(), 1'500);
  }
  EXPECT_EQ(queue.size(), 0);
}

}  // namespace
}  // namespace tilebout::server
