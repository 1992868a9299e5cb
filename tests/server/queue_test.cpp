// Seeks for several modes, playing the house from the queue, and the count of who is there.

#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

using server::Headcount;

const std::string seek_race = "{seek: {rules: {mode: 'MODE_RACE'}}}";
const std::string seek_duel = "{seek: {rules: {mode: 'MODE_DUEL'}}}";
const std::string seek_duel_or_race =
    "{seek: {rules: {mode: 'MODE_DUEL'}, also: [{mode: 'MODE_RACE'}]}}";
const std::string house_meanwhile = "{seek: {houseBotLevel: 1, meanwhile: true}}";

// Returns the id of the match against the house.
std::string pass_the_time(FakePlayer& player, const std::string& seek = seek_race) {
  player.say(seek);
  player.say(house_meanwhile);
  player.say("{ready: {}}");
  player.news();
  return player.match_id();
}

class SeveralModes : public CoreTest {};

TEST_F(SeveralModes, MeetASeekerOfAnyOfThemAndThenNoOther) {
  FakePlayer& ada = with_status("name: 'ada'");
  ada.say(seek_duel_or_race);
  EXPECT_EQ(ada.status().seek().also(0).mode(), v1::MODE_RACE);
  EXPECT_EQ(greeted().ask("{seek: {}}"), "waiting") << "a battle";
  EXPECT_EQ(named("bob").ask(seek_race), "waiting match_found");
  EXPECT_EQ(ada.match().rules().mode, Mode::race);
  EXPECT_TRUE(ada.match().info().rated());
  EXPECT_EQ(greeted().ask(seek_duel), "waiting");
  wait(5s);
  EXPECT_EQ(store.matches.size(), 1);
}

TEST_F(SeveralModes, GiveTwoWhoWantTheSameTheirFavourite) {
  FakePlayer& ada = with_status();
  ada.say(seek_duel_or_race);
  with_status().say(seek_duel_or_race);
  EXPECT_EQ(ada.match().rules().mode, Mode::duel);
  EXPECT_EQ(store.matches.size(), 1);
}

TEST_F(SeveralModes, GoToWhoeverHasWaitedLongestWhateverTheFavourite) {
  FakePlayer& early = greeted();
  early.say(seek_race);
  wait(1s);
  greeted().say(seek_duel);
  with_status().say(seek_duel_or_race);
  EXPECT_EQ(early.news(), "waiting match_found");
}

TEST_F(SeveralModes, AreEachJudgedByTheRatingInThatMode) {
  const std::string token = named("ada").token();
  const WallTime today = std::chrono::sys_days{std::chrono::year{2030} / 1 / 1};
  store.players[0].account.ratings = {{Mode::duel, {{2'500, 60}, 50, today}},
                                      {Mode::race, {{1'500, 60}, 50, today}}};
  restart();
  FakePlayer& ada = with_status("token: '" + token + "'");
  ada.say(seek_duel_or_race);
  with_status().say(seek_duel_or_race);
  EXPECT_EQ(ada.match().rules().mode, Mode::race);
}

TEST_F(SeveralModes, AreRefusedWholeForARepeatOrBadRulesAndNeedAStatus) {
  FakePlayer& ada = with_status();
  ada.say(seek_duel);
  EXPECT_EQ(ada.ask("{seek: {also: [{mode: 'MODE_BATTLE', boardSize: 5}]}}"), "error:BAD_RULES");
  EXPECT_THAT(ada.error().message(), HasSubstr("battle twice"));
  EXPECT_EQ(ada.ask("{seek: {also: [{mode: 'MODE_RACE', boardSize: 99}]}}"), "error:BAD_RULES");
  EXPECT_EQ(ada.status().seek().rules().mode(), v1::MODE_DUEL);
  EXPECT_EQ(greeted().ask(seek_duel_or_race), "error:OUT_OF_ORDER");
}

class Meanwhile : public CoreTest {
 protected:
  FakePlayer& ada = with_status("name: 'ada'");
  std::string house_match = pass_the_time(ada);
};

TEST_F(Meanwhile, GivesWayToAnOpponentAndIsNobodysFault) {
  ada.move();
  ada.news();
  FakePlayer& bob = named("bob");
  EXPECT_EQ(bob.ask(seek_race), "waiting match_found");
  EXPECT_EQ(ada.news(), "status match_ended:ABORTED status match_found");
  const auto was_called = [](const auto& message) { return message.status().seek().called(); };
  EXPECT_TRUE(std::ranges::any_of(ada.all(), was_called));
  EXPECT_EQ(ada.match_id(), bob.match_id());
  EXPECT_TRUE(ada.match().info().rated());

  readied(by_seat(ada, bob)).first.say("{resign: {}}");
  EXPECT_EQ(ada.ask(seek_race).find("error"), std::string::npos);
}

TEST_F(Meanwhile, GivesWayForBothEvenBeforeItIsStored) {
  FakePlayer& bob = with_status();
  bob.say(seek_duel);
  bob.whisper(house_meanwhile);
  ada.whisper("{seek: {rules: {mode: 'MODE_DUEL'}, meanwhile: true}}");
  wait({});
  EXPECT_EQ(ada.match_id(), bob.match_id());
  ASSERT_EQ(store.matches.size(), 3);
  EXPECT_EQ(store.matches[1].stored.result.value().reason(), v1::END_REASON_ABORTED);
}

TEST_F(Meanwhile, LeavesTheSeekStandingWhenItEndsByItself) {
  ada.say("{resign: {}}");
  EXPECT_TRUE(ada.status().has_seek());
  EXPECT_EQ(greeted().ask(seek_race), "waiting match_found");
}

TEST_F(Meanwhile, GoesOnWhenTheSeekIsCancelled) {
  ada.say(cancel("SEEK"));
  EXPECT_EQ(greeted().ask(seek_race), "waiting");
  EXPECT_EQ(ada.status().match_id(), house_match);
}

TEST_F(Meanwhile, LetsANewConnectionSeekAgainAfterARestart) {
  restart();
  FakePlayer& back = back_with_status(ada);
  EXPECT_EQ(back.ask(seek_race), "error:IN_MATCH");
  back.say("{seek: {rules: {mode: 'MODE_RACE'}, meanwhile: true}}");
  EXPECT_EQ(greeted().ask(seek_race), "waiting match_found");
  EXPECT_NE(back.match_id(), house_match);
}

TEST_F(Meanwhile, IsTheOnlyMatchThatASeekMayStandBeside) {
  FakePlayer& bob = with_status();
  bob.say(seek_duel);
  EXPECT_EQ(bob.ask("{seek: {houseBotLevel: 1, firstTo: 2, meanwhile: true}}"), "error:BAD_RULES");
  bob.say("{seek: {houseBotLevel: 1}}");
  EXPECT_FALSE(bob.status().has_seek());
  EXPECT_EQ(bob.ask("{seek: {meanwhile: true}}"), "error:IN_MATCH");
}

TEST_F(Meanwhile, KeepsThePlaceOfOneWhoseOpponentWalksAwayFromTheCall) {
  FakePlayer& bob = with_status();
  store.broken = true;
  bob.say(seek_race);
  EXPECT_TRUE(bob.status().seek().called());
  bob.say(cancel("SEEK"));
  store.broken = false;
  wait(500ms);
  EXPECT_TRUE(ada.status().has_seek());
  EXPECT_FALSE(ada.status().seek().called());
  EXPECT_EQ(bob.ask(seek_race), "error:RATE_LIMITED");
  EXPECT_EQ(greeted("{}", "192.0.2.2").ask(seek_race), "waiting match_found");
}

TEST_F(Meanwhile, KeepsNoOpponentWaitingWhenItCannotEnd) {
  store.refused_results.insert(1);
  FakePlayer& bob = with_status();
  bob.say(seek_race);
  wait(6s);
  EXPECT_FALSE(bob.status().seek().called());
  EXPECT_EQ(greeted().ask(seek_race), "waiting match_found");
  EXPECT_EQ(greeted().ask(seek_race), "waiting") << "ada is not called a second time";

  store.refused_results.clear();
  wait(3s);
  EXPECT_NE(ada.match_id(), house_match);
}

class Counting : public CoreTest {
 protected:
  Headcount counted(Mode mode) {
    wait(1s);
    return store.crowd()[mode];
  }
};

TEST_F(Counting, FollowsPeopleAndBotsThroughTheQueueAndTheirMatches) {
  FakePlayer& ada = with_status();
  pass_the_time(ada, seek_duel_or_race);
  greeted("{bot: true}").say(seek_duel);
  greeted().say("{seek: {rules: {mode: 'MODE_DUEL', boardSize: 5}}}");
  EXPECT_EQ(counted(Mode::battle), (Headcount{.playing = 1}));
  EXPECT_EQ(counted(Mode::duel), (Headcount{.waiting = 1, .bots_waiting = 1}));
  EXPECT_EQ(counted(Mode::race), (Headcount{.waiting = 1}));

  greeted().say(seek_race);
  greeted("{bot: true}").say(seek_duel);
  EXPECT_EQ(counted(Mode::battle), Headcount{});
  EXPECT_EQ(counted(Mode::duel), (Headcount{.bots_playing = 2}));
  EXPECT_EQ(counted(Mode::race), (Headcount{.playing = 2}));
}

TEST_F(Counting, StartsAfreshAfterARestart) {
  started();
  greeted().say(seek_race);
  EXPECT_EQ(counted(Mode::race), (Headcount{.playing = 2, .waiting = 1}));
  restart();
  EXPECT_EQ(counted(Mode::race), (Headcount{.playing = 2}));
}

TEST_F(Counting, WritesAtMostOnceASecondAndOnlyAChange) {
  for (int i = 0; i < 100; ++i) {
    greeted().say(seek_duel);
    wait(30ms);
  }
  wait(1s);
  const int written = store.crowds_written;
  EXPECT_LE(written, 4);
  wait(5s);
  EXPECT_EQ(store.crowds_written, written);
}

TEST_F(FakeCluster, CallsAPlayerFromTheHouseForAnyOfTheirModesAfterTheLobbyHasMoved) {
  FakePlayer& ada = at(2).with_status();
  const std::string house_match = pass_the_time(ada, seek_duel_or_race);
  nodes[0].reset();
  wait(7s);
  EXPECT_EQ(ada.status().match_id(), house_match);
  EXPECT_EQ(store.crowd()[Mode::race].waiting, 1);
  FakePlayer& bob = guest_at(1);
  EXPECT_EQ(bob.ask(seek_race), "waiting match_found");
  EXPECT_EQ(ada.match_id(), bob.match_id());
  EXPECT_EQ(ada.last("match_ended").match_ended().match_id(), house_match);
}

TEST_F(FakeCluster, PairsThoseWhoseCallWentWithTheLobby) {
  FakePlayer& ada = at(2).with_status();
  pass_the_time(ada);
  FakePlayer& bob = at(1).with_status();
  lose_all_from(0, 2);
  bob.say(seek_race);
  EXPECT_TRUE(bob.status().seek().called());
  nodes[0].reset();
  wait(7s);
  EXPECT_EQ(ada.match_id(), bob.match_id());
}

TEST_F(FakeCluster, RefusesWhatIsNewInTheQueueWhileANodeOfTheFirstReleaseIsThere) {
  settings.release.number = 0;
  nodes[1].emplace(timeline, store, settings, &bus);
  wait(10s);
  FakePlayer& ada = at(2).with_status("name: 'ada'");
  for (const std::string& request :
       {seek_duel_or_race, house_meanwhile, std::string{"{challenge: {opponent: 'bob'}}"}}) {
    EXPECT_EQ(ada.ask(request), "error:UNAVAILABLE") << request;
  }
  EXPECT_EQ(ada.ask(seek_duel), "waiting status");
}

}  // namespace
}  // namespace tilebout::testing
