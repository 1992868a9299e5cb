// A script that dodges or leaves things behind, beside honest players.

#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

constexpr const char* school = "192.0.2.1";
constexpr const char* home = "198.51.100.1";

class Dodging : public CoreTest {
 protected:
  FakePlayer& seeking(const std::string& address, const std::string& hello = "{}") {
    FakePlayer& player = greeted(hello, address);
    player.say("{seek: {}}");
    return player;
  }

  // A new guest at the school is paired with the player, and never gets ready.
  void stand_up(FakePlayer& player) {
    seeking(school).hang_up();
    player.say("{ready: {}}");
    wait(10s);
    ASSERT_EQ(player.result().reason(), v1::END_REASON_ABORTED);
    player.news();
  }

  static bool have_met(const FakePlayer& a, const FakePlayer& b) {
    return a.match_id() == b.match_id();
  }
};

TEST_F(Dodging, CannotKeepTwoSeekersApartByComingBackAsSomebodyNew) {
  FakePlayer& ada = seeking(home);
  seeking(school).hang_up();
  ada.say("{ready: {}}");
  wait(3s);
  FakePlayer& bob = seeking("198.51.100.2");
  seeking(school).hang_up();
  bob.say("{ready: {}}");
  FakePlayer& waiting_script = seeking(school);
  wait(7s);
  EXPECT_EQ(ada.ask("{seek: {}}"), "waiting");
  wait(3s);
  EXPECT_EQ(bob.ask("{seek: {}}"), "waiting match_found");
  EXPECT_TRUE(have_met(ada, bob));
  EXPECT_EQ(waiting_script.news(), "waiting");
}

TEST_F(Dodging, RefusesNoClassmateAndDelaysOnlyNewGuestsAgainstOthers) {
  stand_up(seeking(home));
  FakePlayer& one = seeking(school);
  FakePlayer& other = seeking(school);
  EXPECT_TRUE(have_met(one, other));
  readied({one, other});
  FakePlayer& with_a_name = seeking(school, "{name: 'cy'}");
  EXPECT_TRUE(have_met(with_a_name, seeking(home)));

  FakePlayer& outsider = seeking("198.51.100.2");
  FakePlayer& newcomer = seeking(school);
  wait(11s);
  EXPECT_EQ(newcomer.news(), "waiting");
  wait(1s);
  EXPECT_TRUE(have_met(newcomer, outsider));
}

TEST_F(Dodging, NeverDelaysASeekForLongerThanTwoProbations) {
  const std::string seek_a_duel = "{seek: {rules: {mode: 'MODE_DUEL'}}}";
  FakePlayer& newcomer = greeted("{}", school);
  FakePlayer& outsider = greeted("{}", home);
  newcomer.say(seek_a_duel);
  for (int second = 0; second < 24; ++second) {
    FakePlayer& script = seeking(school);
    seeking(school);
    script.say("{resign: {}}");
    outsider.say(seek_a_duel);
    ASSERT_EQ(newcomer.news(), second == 0 ? "waiting" : "");
    wait(1s);
  }
  EXPECT_TRUE(have_met(newcomer, outsider));
}

TEST_F(Dodging, PutsTheOneWhoWasStoodUpFirstWhateverTheRatings) {
  FakePlayer& ada = seeking(home, "{name: 'ada'}");
  stand_up(ada);
  FakePlayer& master = named("master");
  store.players.back().account.ratings[Mode::battle] = {{2'900, 60, 0.06}, 100};
  FakePlayer& rated = returned(master);
  rated.say("{seek: {}}");
  EXPECT_EQ(ada.ask("{seek: {}}"), "waiting match_found");
  EXPECT_TRUE(have_met(ada, rated));
}

class LeftBehind : public CoreTest {
 protected:
  FakePlayer& left(const std::string& request, const std::string& address = school,
                   const std::string& hello = "{}") {
    FakePlayer& player = greeted(hello, address);
    EXPECT_THAT(player.ask(request), ::testing::StartsWith("waiting"));
    player.hang_up();
    wait(1ms);
    return player;
  }

  bool is_live(const FakePlayer& player) { return !store.match(player.match_id())->result; }

  const std::string challenge = "{challenge: {}}";
  const std::string house = "{seek: {houseBotLevel: 1}}";
};

TEST_F(LeftBehind, CodesGiveWayOldestFirstButNotANamedPlayersOrOneThatIsWaitedOn) {
  settings.core.max_per_address = 3;
  FakePlayer& pupil = left(challenge, school, "{name: 'ada'}");
  FakePlayer& awaited = left(challenge);
  FakePlayer& friend_at_home = greeted("{}", home);
  friend_at_home.say("{join: {code: '" + awaited.code() + "'}}");
  FakePlayer& elsewhere = left(challenge, home);
  FakePlayer& script = left(challenge);
  for (int i = 0; i < 10; ++i) left(challenge);

  EXPECT_EQ(server().census().challenges, 4);
  EXPECT_EQ(store.challenges().size(), 4);
  EXPECT_EQ(returned(script).news(), "welcome");
  EXPECT_EQ(returned(pupil).news(), "welcome waiting");
  EXPECT_EQ(returned(elsewhere).news(), "welcome waiting");
  EXPECT_EQ(returned(awaited).news(), "welcome match_found");
  EXPECT_EQ(greeted().ask(house), "waiting match_found");
}

TEST_F(LeftBehind, MatchesOfOneAddressAreBoundedButNoneEndsThatIsRatedOrHasAPlayer) {
  settings.core.max_per_address = 1;
  const Table rated = readied(paired(named("ada"), named("bob")));
  const Table half_there = started();
  const Table deserted = started();
  for (FakePlayer* player :
       {&rated.first, &rated.second, &half_there.first, &deserted.first, &deserted.second}) {
    player->hang_up();
  }
  EXPECT_TRUE(is_live(rated.first));
  EXPECT_TRUE(is_live(half_there.first));
  EXPECT_EQ(store.match(deserted.first.match_id())->result->reason(), v1::END_REASON_ABORTED);
}

TEST_F(LeftBehind, HouseMatchesOfTheAddressWithTheMostMakeRoomForAPlayer) {
  settings.core.max_house_matches = 3;
  FakePlayer& on_a_train = left(house, home);
  FakePlayer& oldest = left(house);
  FakePlayer& newest = left(house);
  EXPECT_EQ(greeted().ask(house), "waiting match_found");
  EXPECT_FALSE(is_live(oldest));
  EXPECT_TRUE(is_live(newest) && is_live(on_a_train));

  returned(newest);
  returned(on_a_train);
  FakePlayer& one_too_many = greeted();
  EXPECT_EQ(one_too_many.ask(house), "error:UNAVAILABLE");
  EXPECT_EQ(one_too_many.error().retry_after_ms(), 0) << "nobody knows when one will end";
  wait(10s);
  EXPECT_EQ(one_too_many.ask(house), "waiting match_found");
}

TEST_F(FakeCluster, CallsOffADesertedMatchOnAnotherNode) {
  settings.core.max_house_matches = 1;
  for (auto& node : nodes) node.emplace(timeline, store, settings, &bus);
  wait(10s);
  FakePlayer& script = guest_at(1);
  script.say("{seek: {houseBotLevel: 1}}");
  script.hang_up();
  EXPECT_EQ(guest_at(2).ask("{seek: {houseBotLevel: 1}}"), "waiting match_found");
  EXPECT_EQ(store.matches.at(0).stored.result.value().reason(), v1::END_REASON_ABORTED);
}

}  // namespace
}  // namespace tilebout::testing
