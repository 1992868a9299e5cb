#include "server/review/queue.hpp"

#include <gmock/gmock.h>

namespace tilebout::server::reviews {
namespace {

class ReviewQueue : public ::testing::Test {
 protected:
  void add(const std::string& key, const std::string& address, std::size_t moves) {
    queue.add(key, address, moves);
    queue.note(key, moves);
  }

  // Adds reviews of that length for as long as there is room, and says how many.
  int fill(const std::string& address, std::size_t moves, bool exempt = false) {
    int added = 0;
    while (!queue.limit_on(address, exempt, moves)) {
      add(address + " " + std::to_string(++added), address, moves);
    }
    return added;
  }

  std::string turns(int count) {
    std::string keys;
    for (int i = 0; i < count; ++i) keys += queue.take_turn().value_or("-");
    return keys;
  }

  Queue queue;
};

TEST_F(ReviewQueue, GivesEachAddressATurnAndThatToItsShortestReview) {
  add("A", "one", 90'000);
  add("B", "one", 500);
  add("C", "one", 700);
  add("X", "two", 100'000);
  EXPECT_EQ(queue.ahead_of("B"), 0);
  EXPECT_EQ(queue.ahead_of("X"), 1);
  EXPECT_EQ(queue.ahead_of("A"), 3);
  EXPECT_EQ(turns(4), "BXBX");
  queue.remove("B");
  queue.note("X", std::nullopt);
  EXPECT_EQ(turns(2), "CC");
  queue.remove("C");
  queue.remove("A");
  EXPECT_EQ(turns(1), "-");
}

TEST_F(ReviewQueue, DoesNotKeepAReviewBehindThoseOfTheAddressThatAskedFirst) {
  add("A", "one", 10);
  add("B", "one", 500);
  queue.add("B", "two", 500);
  EXPECT_EQ(turns(4), "ABAB");
}

TEST_F(ReviewQueue, LimitsAnAddressByReviewsAndByMoves) {
  EXPECT_EQ(fill("one", 100), 48);
  EXPECT_EQ(fill("two", 100'000), 2);
  EXPECT_EQ(queue.limit_on("two", false, 100'000), Limit::reviews_per_address);
  queue.remove("one 7");
  EXPECT_EQ(queue.limit_on("one", false, 100), std::nullopt);
}

TEST_F(ReviewQueue, KeepsHalfOfItsPlacesForAddressesThatHaveNone) {
  EXPECT_EQ(fill("one", 100) + fill("two", 100) + fill("three", 100), 128);
  EXPECT_EQ(fill("four", 100), 1);
  EXPECT_EQ(fill("trusted", 100, true), 127);
  EXPECT_EQ(queue.limit_on("five", false, 100), Limit::reviews);
}

}  // namespace
}  // namespace tilebout::server::reviews
