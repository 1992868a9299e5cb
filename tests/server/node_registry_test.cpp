#include "server/core/storage/damage.hpp"
#include "tests/server/store_fixture.hpp"

namespace tilebout::testing {
namespace {

// What a database must do for the nodes that share it.
class AnyRegistry : public StoreTest {
 protected:
  void evict(server::NodeRegistry& by, NodeId node, std::optional<std::uint64_t> beat) {
    committed([&] { return by.evict(node, beat), 0; });
  }

  server::OwnedMatch claimed(server::NodeRegistry& by, const std::string& id) {
    return committed([&] { return by.claim(id); }).value();
  }
};

INSTANTIATE_TEST_SUITE_P(Stores, AnyRegistry, ::testing::Values("postgres_cluster", "memory"),
                         [](const auto& which) { return which.param; });

TEST_P(AnyRegistry, GivesAMatchOneOwnerAndHandsItOnWithItsWholeLog) {
  server::NodeRegistry& first = join();
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  EXPECT_EQ(first.all_live_matches().at(0).owner, 0);
  EXPECT_EQ(claimed(first, "one").owner, first.self());
  append(match, 0, "ab");
  save(match, 0, "ab");
  append(match, 2, "cd");

  server::NodeRegistry& second = join();
  EXPECT_EQ(claimed(second, "one").owner, first.self());
  evict(second, first.self(), std::nullopt);
  const server::OwnedMatch taken = claimed(second, "one");
  EXPECT_EQ(taken.owner, second.self());
  EXPECT_EQ(reader().saved_log(match.number).bytes, "abcd");
  won_by_first(match);
  EXPECT_TRUE(claimed(second, "one").match.result);
  EXPECT_FALSE(committed([&] { return second.claim("other"); }));
}

TEST_P(AnyRegistry, SetsAsideAMatchWhoseLogHasAGapWhenItsNodeGoes) {
  server::NodeRegistry& first = join();
  const StoredMatch match = opened("one", player("ada"), player("bob"));
  claimed(first, "one");
  append(match, 0, "ab");
  append(match, 4, "ef");
  server::NodeRegistry& second = join();
  evict(second, first.self(), std::nullopt);
  EXPECT_TRUE(is_set_aside(claimed(second, "one").match));
}

TEST_P(AnyRegistry, EvictsNoNodeThatHasRenewedSinceAndCountsEveryChange) {
  server::NodeRegistry& first = join();
  const server::Membership before = first.membership();
  committed([&] { return first.renew_lease(), 0; });
  server::NodeRegistry& second = join();
  EXPECT_GT(second.self(), first.self());
  evict(second, first.self(), before.beats.at(first.self()));
  const server::Membership both = second.membership();
  EXPECT_EQ(both.beats.size(), 2);
  evict(second, first.self(), both.beats.at(first.self()));
  EXPECT_EQ(second.membership().beats.size(), 1);
  EXPECT_GT(both.version, before.version);
  EXPECT_GT(second.membership().version, both.version);
}

}  // namespace
}  // namespace tilebout::testing
