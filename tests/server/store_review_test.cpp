#include "server/review/saved_reviews.hpp"
#include "tests/server/store_fixture.hpp"

namespace tilebout::testing {
namespace {

namespace reviews = server::reviews;

class StoredReviews : public StoreTest {
 protected:
  static v1::Review review_of_three_parts() {
    v1::Review review;
    for (int i = 0; i < 12'000; ++i) review.add_standing(100'000 + i);
    return review;
  }

  void add(const std::string& key, const std::vector<std::string>& parts, int kept = 100) {
    for (int i = 0; i < std::ssize(parts); ++i) {
      committed([&] { return store().reviews().add_part(key, i, parts[i], kept), 0; });
    }
  }

  // The holder of the claim afterwards, or 0 if there is none to be had.
  std::int64_t claim_by(std::int64_t holder, WallTime now) {
    const server::ReviewClaim wanted{holder, now + reviews::claim_time, 0, 70};
    return committed([&] { return reviews::try_to_claim(store().reviews(), "key", wanted, now); })
        .value_or(server::ReviewClaim{})
        .holder;
  }

  bool is_known(const std::string& key) {
    return reviews::saved_review(reader().reviews(), key).has_value();
  }
};

INSTANTIATE_TEST_SUITE_P(Stores, StoredReviews, ::testing::Values("sqlite", "postgres", "memory"),
                         [](const auto& which) { return which.param; });

TEST_P(StoredReviews, AreKnownOnlyWhileAllTheirPartsAreThereAndTheOldestGoFirst) {
  const std::vector<std::string> parts = reviews::parts_of(review_of_three_parts());
  ASSERT_EQ(parts.size(), 3);
  add("old", {parts[0], parts[1]}, 7);
  EXPECT_FALSE(is_known("old"));
  add("old", parts, 7);
  add("new", parts, 7);
  add("small", reviews::parts_of({}), 7);
  EXPECT_EQ(reviews::saved_review(reader().reviews(), "old").value().standing(11'999), 111'999);
  add("one more", reviews::parts_of({}), 7);
  EXPECT_FALSE(is_known("old"));
  EXPECT_TRUE(is_known("new"));
  add("last", parts, 7);
  EXPECT_EQ(reader().reviews().parts("old"), "");
}

TEST_P(StoredReviews, HaveOneHolderUntilItsClaimLapsesAndNoneOnceTheyAreStored) {
  EXPECT_EQ(claim_by(1, today), 1);
  EXPECT_EQ(claim_by(2, today + 4s), 1);
  committed([&] {
    store().reviews().claim("key", {2, today + 1h, 0, 70}, today + 4s);
    store().reviews().release("key", 2);
    store().reviews().claim("key", {1, today + 5s, 30, 70}, today + 4s);
    store().reviews().renew(1, today + 9s);
    return 0;
  });
  EXPECT_EQ(reader().reviews().claim_to("key").value().moves_done, 30);
  EXPECT_EQ(claim_by(2, today + 8s), 1);
  EXPECT_EQ(claim_by(2, today + 9s), 2);
  add("key", reviews::parts_of({}));
  EXPECT_EQ(claim_by(3, today + 20s), 0);
  EXPECT_FALSE(reader().reviews().claim_to("key"));
}

}  // namespace
}  // namespace tilebout::testing
