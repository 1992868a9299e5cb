// Rated matches against the house, for a bot that has found nobody in the queue.

#include "server/core/base/house_ratings.hpp"
#include "tests/server/cluster_fixture.hpp"
#include "tests/support/places.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {
namespace {

const std::string duel_or_house = "{seek: {rules: {mode: 'MODE_DUEL'}, orHouse: true}}";

v1::Player opponent_of(const FakePlayer& player) {
  return player.match().info().players(index_of(other(player.seat())));
}

class OrHouse : public CoreTest {
 protected:
  FakePlayer& bot(const std::string& name) { return greeted("{name: '" + name + "', bot: true}"); }

  void lose_to_the_house(FakePlayer& player) {
    player.say(duel_or_house);
    wait(10s);
    player.say("{ready: {}}");
    wait(5s);
    player.say("{resign: {}}");
  }
};

TEST_F(OrHouse, ComesAfterTenSecondsAndMovesOnlyTheBotsRating) {
  FakePlayer& ada = bot("ada");
  EXPECT_EQ(ada.ask(duel_or_house), "waiting");
  wait(9'900ms);
  EXPECT_EQ(ada.news(), "");
  wait(100ms);
  EXPECT_EQ(ada.news(), "match_found");
  EXPECT_TRUE(ada.match().info().rated());
  EXPECT_EQ(opponent_of(ada).name(), "House bot 3");
  EXPECT_EQ(opponent_of(ada).rating().value(), 1'500);

  ada.say("{ready: {}}");
  wait(5s);
  ada.say("{resign: {}}");
  EXPECT_LT(ada.result().rating_changes(index_of(ada.seat())).after(), 1'400);
  EXPECT_EQ(ada.result().rating_changes(index_of(other(ada.seat()))).after(), 1'500);

  ada.say("{rematch: {}}");
  EXPECT_EQ(store.matches.size(), 2);
  EXPECT_FALSE(ada.match().info().rated()) << "or a bot could choose its opponent";
}

TEST_F(OrHouse, FollowsTheBotsRatingAndHasNoDailyLimit) {
  FakePlayer& ada = bot("ada");
  for (int match = 0; match < 80; ++match) {
    lose_to_the_house(ada);
    ASSERT_EQ(ada.result().rating_changes_size(), 2) << match;
  }
  EXPECT_EQ(opponent_of(ada).name(), "House bot 1");
}

TEST_F(OrHouse, GivesWayToARealOpponentAndEndsWithTheSeek) {
  FakePlayer& ada = bot("ada");
  ada.say(duel_or_house);
  wait(9s);
  bot("bob").say("{seek: {rules: {mode: 'MODE_DUEL'}}}");
  EXPECT_EQ(opponent_of(ada).name(), "bob");

  FakePlayer& cancels = bot("cy");
  cancels.say(duel_or_house);
  cancels.say("{cancel: {}}");
  FakePlayer& leaves = bot("di");
  leaves.say(duel_or_house);
  leaves.hang_up();
  FakePlayer& changes_its_mind = bot("ed");
  changes_its_mind.say(duel_or_house);
  changes_its_mind.say("{seek: {rules: {mode: 'MODE_RACE'}}}");
  wait(1min);
  EXPECT_EQ(store.matches.size(), 1);
}

TEST_F(OrHouse, IsStillRatedAfterARestart) {
  FakePlayer& ada = bot("ada");
  ada.say(duel_or_house);
  wait(10s);
  ada.say("{ready: {}}");
  wait(5s);
  restart();
  FakePlayer& again = returned(ada);
  wait(5s);
  again.say("{resign: {}}");
  EXPECT_LT(again.result().rating_changes(index_of(again.seat())).after(), 1'400);
}

TEST_F(OrHouse, IsOnlyForANamedBotUnderTheStandardRules) {
  EXPECT_EQ(named("person").ask(duel_or_house), "error:NOT_ALLOWED");
  EXPECT_EQ(greeted("{bot: true}").ask(duel_or_house), "error:NOT_ALLOWED");
  FakePlayer& ada = bot("ada");
  EXPECT_EQ(ada.ask("{seek: {rules: {boardSize: 5}, orHouse: true}}"), "error:BAD_RULES");
  EXPECT_EQ(ada.ask("{seek: {houseBotLevel: 1, orHouse: true}}"), "error:BAD_RULES");
}

TEST_F(FakeCluster, GivesABotTheHouseAfterTheLobbyHasMoved) {
  FakePlayer& ada = at(2).greeted("{name: 'ada', bot: true}");
  ada.say(duel_or_house);
  nodes[0].reset();
  wait(18s);
  EXPECT_EQ(opponent_of(ada).name(), "House bot 3");
  EXPECT_TRUE(ada.match().info().rated());
}

TEST_F(FakeCluster, RefusesOrHouseWhileANodeOfTheFirstReleaseIsThere) {
  settings.release.number = 0;
  nodes[1].emplace(timeline, store, settings, &bus);
  wait(10s);
  EXPECT_EQ(at(2).greeted("{name: 'ada', bot: true}").ask(duel_or_house), "error:UNAVAILABLE");
}

TEST(HouseRatings, AreThoseThatTheManualGives) {
  const std::string manual = contents_of(in_source("docs/house.md"));
  for (std::uint32_t level = 1; level <= bots::all_strategies.size(); ++level) {
    std::string row = "| " + std::to_string(level) + " |";
    for (const Mode mode : all_modes) {
      const double rating = server::house_ratings::skill_of(level, mode).value;
      row += " " + std::to_string(std::lround(rating)) + " |";
      EXPECT_EQ(server::house_ratings::level_nearest_to(rating + 70, mode), level);
    }
    EXPECT_THAT(manual, HasSubstr(row));
  }
}

}  // namespace
}  // namespace tilebout::testing
