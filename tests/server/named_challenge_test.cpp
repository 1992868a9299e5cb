#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

const std::string challenge_bob = "{challenge: {opponent: 'bob'}}";
const std::string refuse_challenges = "{setPreferences: {refusesChallenges: true}}";

std::string oldest_code(const FakePlayer& player) {
  const v1::Status status = player.status();
  return status.challenges_received().empty() ? "none" : status.challenges_received(0).code();
}

void decline(FakePlayer& player) { player.say("{decline: {code: '" + oldest_code(player) + "'}}"); }

class ByName : public CoreTest {
 protected:
  FakePlayer& ada = with_status("name: 'ada'");
  FakePlayer& bob = with_status("name: 'bob'");
};

TEST_F(ByName, IsShownToThatPlayerWhoAloneCanAccept) {
  ada.say("{challenge: {opponent: ' BOB ', rules: {boardSize: 5}, firstTo: 2}}");
  EXPECT_EQ(ada.status().challenge().opponent().name(), "bob");
  const v1::Status::Invitation shown = bob.status().challenges_received().at(0);
  EXPECT_EQ(shown.host().name(), "ada");
  EXPECT_EQ(shown.rules().board_size(), 5);

  FakePlayer& cy = with_status("name: 'cy'");
  EXPECT_EQ(cy.ask(join(shown.code())), "error:NOT_ALLOWED");
  EXPECT_EQ(cy.ask(look(shown.code())), "error:NOT_ALLOWED");
  cy.say("{decline: {code: '" + shown.code() + "'}}");
  bob.say(join(shown.code()));
  EXPECT_EQ(ada.match_id(), bob.match_id());
  EXPECT_EQ(ada.match().info().series().first_to(), 2);
  EXPECT_THAT(bob.status().challenges_received(), IsEmpty());
}

TEST_F(ByName, SaysWhyAPlayerCannotBeAskedAndLeavesTheOldCodeAlone) {
  ada.say("{challenge: {}}");
  named("old");
  with_status("name: 'banned'");
  store.players.back().account.banned = true;
  bob.say(refuse_challenges);
  for (const auto& [name, answer, words] : std::vector<std::array<std::string, 3>>{
           {"nobody", "error:NOT_FOUND", "no player named \"nobody\""},
           {"", "error:NOT_FOUND", "no player named"},
           {"banned", "error:NOT_FOUND", "no player named"},
           {"Ada", "error:OWN_CHALLENGE", "yourself"},
           {"old", "error:NOT_ALLOWED", "cannot show challenges"},
           {"bob", "error:NOT_ALLOWED", "turned challenges off"}}) {
    EXPECT_EQ(ada.ask("{challenge: {opponent: '" + name + "'}}"), answer);
    EXPECT_THAT(ada.error().message(), HasSubstr(words));
  }
  EXPECT_EQ(ada.status().challenge().code(), ada.code());
  EXPECT_EQ(greeted().ask(challenge_bob), "error:OUT_OF_ORDER");
}

TEST_F(ByName, TellsEachWhetherTheOtherIsFreeBusyOrAway) {
  ada.say(challenge_bob);
  EXPECT_EQ(ada.status().challenge().opponent_is(), v1::AVAILABILITY_FREE);
  bob.say("{seek: {houseBotLevel: 1}}");
  EXPECT_EQ(ada.status().challenge().opponent_is(), v1::AVAILABILITY_BUSY);
  FakePlayer& without_status = returned(bob);
  EXPECT_EQ(ada.status().challenge().opponent_is(), v1::AVAILABILITY_AWAY);
  FakePlayer& back = back_with_status(without_status);
  ada.hang_up();
  EXPECT_EQ(back.status().challenges_received().at(0).host_is(), v1::AVAILABILITY_AWAY);
  wait(10min);
  EXPECT_THAT(back.status().challenges_received(), IsEmpty());
}

TEST_F(ByName, IsShownAndRefusedOnAHostsConnectionToo) {
  bob.hang_up();
  ada.say(challenge_bob);
  FakePlayer& browsing = with_status("asHost: true, token: '" + bob.token() + "'");
  EXPECT_EQ(ada.status().challenge().opponent_is(), v1::AVAILABILITY_FREE);
  decline(browsing);
  EXPECT_EQ(ada.status().declined_by().name(), "bob");

  FakePlayer& cy = with_status("name: 'cy'");
  cy.say(challenge_bob);
  EXPECT_EQ(oldest_code(browsing), cy.code());
  FakePlayer& playing = back_with_status(bob);
  browsing.say(refuse_challenges);
  EXPECT_TRUE(playing.status().refuses_challenges());
  EXPECT_EQ(cy.status().declined_by().name(), "bob");
}

TEST_F(ByName, IsRefusedIfItsHostGetsAMatchWhileTheNameIsLookedUp) {
  ada.say("{seek: {}}");
  server().queries_wait = true;
  ada.say(challenge_bob);
  greeted().say("{seek: {}}");
  server().queries_wait = false;
  wait(100ms);
  EXPECT_EQ(ada.error().code(), v1::ERROR_CODE_IN_MATCH);
  EXPECT_THAT(store.challenges(), IsEmpty());
}

TEST_F(ByName, SurvivesARestartAndAMatchThatNeverStarts) {
  ada.say(challenge_bob);
  restart();
  FakePlayer& host = back_with_status(ada);
  FakePlayer& guest = back_with_status(bob);
  EXPECT_EQ(oldest_code(guest), ada.code());
  guest.say(join(ada.code()));
  host.say("{ready: {}}");
  wait(11s);
  EXPECT_EQ(oldest_code(guest), ada.code());
  EXPECT_EQ(greeted().ask(join(ada.code())), "error:NOT_ALLOWED");

  guest.say(join(ada.code()));
  guest.say("{resign: {}}");
  EXPECT_EQ(host.status().declined_by().name(), "bob");
  EXPECT_THAT(store.challenges(), IsEmpty());
}

TEST_F(ByName, CannotBeSentAgainSoonAfterADeclineAndEachDoublesTheWait) {
  for (const auto pause : {1min, 2min, 4min}) {
    ada.say(challenge_bob);
    EXPECT_FALSE(ada.status().has_declined_by());
    decline(bob);
    EXPECT_EQ(ada.status().declined_by().name(), "bob");
    EXPECT_EQ(ada.ask(challenge_bob), "error:NOT_ALLOWED");
    EXPECT_EQ(MatchTime{ada.error().retry_after_ms()}, pause);
    wait(pause);
  }
  EXPECT_THAT(store.challenges(), IsEmpty());
  ada.say("{seek: {}}");
  EXPECT_FALSE(ada.status().has_declined_by());
}

TEST_F(ByName, HoldsADeclineAgainstAllGuestsAtThatAddressAndNoNamedPlayer) {
  with_status().say(challenge_bob);
  decline(bob);
  EXPECT_EQ(with_status().ask(challenge_bob), "error:NOT_ALLOWED");
  ada.say(challenge_bob);
  EXPECT_EQ(oldest_code(bob), ada.code());
}

TEST_F(ByName, CannotBeWithdrawnAndSentOverAndOverButMayBeRepeated) {
  for (int i = 0; i < 5; ++i) {
    ada.say(cancel("CHALLENGE"));
    ada.say(challenge_bob);
    ASSERT_EQ(oldest_code(bob), ada.code());
  }
  EXPECT_EQ(ada.ask(challenge_bob), "waiting");
  ada.say(cancel("CHALLENGE"));
  EXPECT_EQ(ada.ask(challenge_bob), "error:RATE_LIMITED");
}

TEST_F(ByName, WaitsWithAtMostSevenOthersOldestFirst) {
  for (int i = 0; i < 8; ++i) with_status("name: 'p" + std::to_string(i) + "'").say(challenge_bob);
  EXPECT_EQ(bob.status().challenges_received().at(7).host().name(), "p7");
  EXPECT_EQ(ada.ask(challenge_bob), "error:UNAVAILABLE");
  decline(bob);
  ada.say(challenge_bob);
  EXPECT_EQ(bob.status().challenges_received().at(7).host().name(), "ada");
}

TEST_F(ByName, IsDeclinedByTurningChallengesOffWhichOutlivesARestart) {
  ada.say(challenge_bob);
  bob.say(refuse_challenges);
  EXPECT_EQ(ada.status().declined_by().name(), "bob");
  restart();
  EXPECT_EQ(back_with_status(ada).ask(challenge_bob), "error:NOT_ALLOWED");
  FakePlayer& back = back_with_status(bob);
  back.say("{setPreferences: {}}");
  EXPECT_TRUE(back.status().refuses_challenges());
  back.say("{setPreferences: {refusesChallenges: false}}");
  EXPECT_EQ(back_with_status(ada).ask(challenge_bob), "waiting status");
  EXPECT_EQ(with_status().ask(refuse_challenges), "error:NOT_ALLOWED");
}

TEST_F(ByName, IsNotSaidToBeOffWhenThatCouldNotBeStored) {
  store.broken = true;
  bob.say(refuse_challenges);
  wait(2s);
  EXPECT_EQ(bob.error().code(), v1::ERROR_CODE_UNAVAILABLE);
  EXPECT_FALSE(bob.status().refuses_challenges());
}

TEST_F(ByName, ClosesWhenTheOperatorDeletesThePlayer) {
  ada.say(challenge_bob);
  store.players[1] = {};
  store.revocations.push_back({1, PlayerId{2}});
  wait(2s);
  EXPECT_FALSE(ada.status().has_challenge());
  EXPECT_THAT(store.challenges(), IsEmpty());
}

TEST_F(FakeCluster, KeepsChallengesByNameAndTheirRefusalWhenTheLobbyMoves) {
  FakePlayer& ada = at(1).with_status("name: 'ada'");
  FakePlayer& bob = at(2).with_status("name: 'bob'");
  ada.say(challenge_bob);
  ada.say(refuse_challenges);
  nodes[0].reset();
  wait(7s);
  EXPECT_TRUE(ada.status().refuses_challenges());
  EXPECT_EQ(bob.ask("{challenge: {opponent: 'ada'}}"), "error:NOT_ALLOWED");
  bob.say(join(oldest_code(bob)));
  EXPECT_EQ(ada.match_id(), bob.match_id());
}

}  // namespace
}  // namespace tilebout::testing
