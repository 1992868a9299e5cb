// Which version of the rules a match is played under.

#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

constexpr const char* knows_two = "{rulesVersion: 2}";

std::uint32_t version_at(const CoreTest::Table& table) {
  EXPECT_EQ(table.first.match().rules(), table.second.match().rules());
  return table.first.match().info().rules_version();
}

class Versions : public CoreTest {
 protected:
  Table between(const std::string& one, const std::string& another,
                const std::string& rules = "{}") {
    FakePlayer& first = greeted(one);
    return paired(first, greeted(another), rules);
  }

  // Seat 0 moves until it has fired.
  void fire(Table table) {
    while (table.first.position().loaded_at.first == 0ms) {
      wait(50ms);
      table.first.move();
    }
  }
};

TEST_F(Versions, ABattleHasTheNewestThatBothPlayersAndTheServerKnow) {
  EXPECT_EQ(version_at(between(knows_two, knows_two)), 2);
  EXPECT_EQ(version_at(between(knows_two, "{}")), 1);
  EXPECT_EQ(version_at(between("{rulesVersion: 0}", knows_two)), 1);
  EXPECT_EQ(version_at(between("{rulesVersion: 4000000000}", "{rulesVersion: 3}")), 2);
  EXPECT_EQ(version_at(between(knows_two, knows_two, "{mode: 'MODE_RACE'}")), 1);
  EXPECT_EQ(version_at(between(knows_two, knows_two, "{mode: 'MODE_DUEL'}")), 1);
}

TEST_F(Versions, EachHasItsOwnPaceAndBothAreRated) {
  const Table old = between("{name: 'ada'}", "{name: 'bob', rulesVersion: 2}");
  const Table young = between("{name: 'cyd', rulesVersion: 2}", "{name: 'dee', rulesVersion: 2}");
  EXPECT_EQ(old.first.match().rules().move_interval, 150ms);
  EXPECT_EQ(young.first.match().rules().move_interval, 50ms);
  EXPECT_TRUE(old.first.match().info().rated());
  EXPECT_TRUE(young.first.match().info().rated());
}

TEST_F(Versions, TheOperatorsPaceHoldsForBoth) {
  settings.core.move_interval = 80ms;
  EXPECT_EQ(between(knows_two, knows_two).first.match().rules().move_interval, 80ms);
  EXPECT_EQ(between("{}", knows_two).first.match().rules().move_interval, 80ms);
}

TEST_F(Versions, TheHouseKnowsBoth) {
  for (const std::uint32_t version : {1, 2}) {
    FakePlayer& player = greeted("{rulesVersion: " + std::to_string(version) + "}");
    player.say("{seek: {houseBotLevel: 3}}");
    EXPECT_EQ(player.match().rules().version, version);
  }
}

TEST_F(Versions, AnInvitationSaysWhichItWouldBe) {
  for (const std::uint32_t version : {1, 2}) {
    FakePlayer& host = greeted("{rulesVersion: " + std::to_string(version) + "}");
    host.say("{challenge: {}}");
    FakePlayer& invited = with_status("rulesVersion: 2");
    invited.say(look(host.code()));
    const v1::Status::Invitation invitation = invited.status().invitation();
    invited.say(join(host.code()));
    EXPECT_EQ(invited.match().rules().version, version);
    EXPECT_EQ(invitation.rules_version(), version);
    EXPECT_EQ(invitation.rules().move_interval_ms(), invited.match().rules().move_interval.count());
  }
}

TEST_F(Versions, TheHostIsToldTheRulesThatAFriendWithTheSameClientSees) {
  settings.core.move_interval.reset();
  restart();
  for (const auto& [version, pace_ms] : {std::pair{1, 150}, {2, 50}}) {
    FakePlayer& host = with_status("rulesVersion: " + std::to_string(version));
    host.say("{challenge: {}}");
    EXPECT_EQ(host.status().challenge().rules_version(), version);
    EXPECT_EQ(host.status().challenge().rules().move_interval_ms(), pace_ms);
  }
}

TEST_F(Versions, ARematchFollowsThePlayersPresentClients) {
  const Table table = readied(between(knows_two, knows_two));
  table.first.say("{resign: {}}");
  FakePlayer& older = returned(table.first);
  older.say("{rematch: {}}");
  table.second.say("{rematch: {}}");
  EXPECT_EQ(version_at({older, table.second}), 1);
}

TEST_F(Versions, AMatchKeepsItsOwnAndItsReloadThroughACrash) {
  const Table table = readied(between(knows_two, knows_two));
  fire(table);
  const Position before = table.first.position();
  restart();
  FakePlayer& again = returned(table.first);
  returned(table.second);
  EXPECT_EQ(again.position(), before);
  EXPECT_EQ(before.rules.version, 2);
}

TEST_F(FakeCluster, PlaysVersionTwoOnlyOnceEveryNodeKnowsIt) {
  const auto version = [&] {
    FakePlayer& one = at(0).greeted(knows_two);
    return version_at(paired(one, at(2).greeted(knows_two)));
  };
  EXPECT_EQ(version(), 2);

  const std::uint32_t present = std::exchange(settings.release.number, 0);
  nodes[1].emplace(timeline, store, settings, &bus);
  wait(10s);
  EXPECT_EQ(version(), 1);

  settings.release.number = present;
  nodes[1].emplace(timeline, store, settings, &bus);
  wait(10s);
  EXPECT_EQ(version(), 2);
}

}  // namespace
}  // namespace tilebout::testing
