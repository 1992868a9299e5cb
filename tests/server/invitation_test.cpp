#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

class Invitation : public CoreTest {
 protected:
  Invitation() {
    settings.core.countdown = 3s;
    host = &with_status("name: 'ada'");
    host->say("{challenge: {rules: {idleLimitMs: 7000}}}");
    code = host->status().challenge().code();
  }

  FakePlayer* host;
  std::string code;
};

TEST_F(Invitation, ShowsWhoInvitesAndAllTheRulesAndStartsNothingUntilItIsAccepted) {
  FakePlayer& guest = with_status();
  EXPECT_EQ(guest.ask(look("(" + code + ").")), "status");
  const v1::Status::Invitation shown = guest.status().invitation();
  EXPECT_EQ(shown.host().name(), "ada");
  EXPECT_EQ(shown.rules().idle_limit_ms(), 7'000);
  EXPECT_EQ(shown.rules().board_size(), 4);
  EXPECT_EQ(shown.host_is(), v1::AVAILABILITY_FREE);
  EXPECT_FALSE(shown.accepted());
  EXPECT_THAT(store.matches, IsEmpty());
  EXPECT_EQ(guest.ask(join(code + ".")), "status match_found");
  EXPECT_FALSE(host->status().has_challenge());
}

TEST_F(Invitation, KeepsUpWithItsHostAndGoesWhenItIsCancelled) {
  FakePlayer& guest = with_status();
  guest.say(look(code));
  host->hang_up();
  EXPECT_EQ(guest.status().invitation().host_is(), v1::AVAILABILITY_AWAY);
  guest.news();
  back_with_status(*host, {cancel("CHALLENGE")});
  EXPECT_EQ(guest.news(), "error:NOT_FOUND status");
  EXPECT_FALSE(guest.status().has_invitation());
}

TEST_F(Invitation, StillNamesItsHostAfterARestart) {
  restart();
  FakePlayer& guest = with_status();
  guest.say(look(code));
  EXPECT_EQ(guest.status().invitation().host().name(), "ada");
}

TEST_F(Invitation, CountsAWrongLookAgainstTheLimitOnWrongCodes) {
  FakePlayer& guesser = with_status();
  for (int i = 0; i < 60; ++i) ASSERT_EQ(guesser.ask(look("NOPE")), "error:NOT_FOUND");
  EXPECT_EQ(guesser.ask(look(code)), "error:RATE_LIMITED");
  EXPECT_EQ(guesser.ask(join(code)), "error:RATE_LIMITED");
}

TEST_F(Invitation, CancelledOfflineStartsNoMatchWithTheFriendWhoWaits) {
  host->hang_up();
  FakePlayer& guest = greeted();
  guest.ask(join(code));
  back_with_status(*host, {cancel("CHALLENGE")});
  EXPECT_EQ(guest.news(), "error:NOT_FOUND");
  EXPECT_THAT(store.matches, IsEmpty());
}

TEST_F(Invitation, CancelledTooLateWithdrawsItsHostFromTheMatchAndStaysClosed) {
  FakePlayer& guest = with_status();
  guest.say(join(code));
  FakePlayer& back = back_with_status(*host, {cancel("CHALLENGE")});
  EXPECT_THAT(guest.result().no_start().withdrew(), ElementsAre(index_of(back.seat())));
  EXPECT_FALSE(back.status().has_challenge());
}

TEST_F(Invitation, CancelledFarTooLateEndsNeitherAMatchInPlayNorANewerCode) {
  FakePlayer& guest = greeted();
  guest.say(join(code));
  readied({*host, guest});
  wait(3s);
  host->say(cancel("CHALLENGE"));
  EXPECT_FALSE(store.matches.at(0).stored.result);

  host->say("{resign: {}}");
  host->say("{challenge: {}}");
  host->say("{cancel: {only: 'ACTIVITY_CHALLENGE', subject: '" + code + "'}}");
  EXPECT_TRUE(host->status().has_challenge());
}

TEST_F(Invitation, JoinsAHostWhoComesBackToTheFriendWhoWaits) {
  host->hang_up();
  FakePlayer& guest = with_status("name: 'bob'");
  guest.say(join(code));
  EXPECT_TRUE(guest.status().invitation().accepted());
  FakePlayer& back = back_with_status(*host);
  EXPECT_EQ(back.all().at(1).status().challenge().waiting(0).name(), "bob");
  EXPECT_EQ(back.match_id(), guest.match_id());
}

TEST_F(Invitation, IsOpenAgainWhenItsMatchNeverStartsWhoeverWasMissing) {
  for (const bool host_is_ready : {true, false}) {
    FakePlayer& guest = with_status();
    guest.say(join(code));
    (host_is_ready ? *host : guest).say("{ready: {}}");
    wait(10s);
    EXPECT_THAT(guest.result().no_start().absent(),
                ElementsAre(index_of((host_is_ready ? guest : *host).seat())));
    EXPECT_EQ(host->status().challenge().code(), code);
    EXPECT_EQ(guest.status().invitation().code(), code);
  }
  greeted().say(join(code));
  restart();
  wait(1min);
  restart();
  EXPECT_EQ(back_with_status(*host).status().challenge().rules().idle_limit_ms(), 7'000);
}

TEST_F(Invitation, IsOpenAgainWhenItsMatchCannotBeStored) {
  FakePlayer& guest = greeted();
  store.broken = true;
  guest.say(join(code));
  wait(2s);
  store.broken = false;
  wait(1s);
  EXPECT_EQ(guest.news(), "error:UNAVAILABLE");
  EXPECT_EQ(guest.ask(join(code)), "match_found");
}

TEST_F(Invitation, KeepsItsCodeWhenAskedForAgainUnlessTheRulesDiffer) {
  host->say("{challenge: {rules: {idleLimitMs: 7000, boardSize: 4}}}");
  EXPECT_EQ(host->status().challenge().code(), code);
  host->say("{challenge: {rules: {idleLimitMs: 7000}, firstTo: 2}}");
  EXPECT_NE(host->status().challenge().code(), code);
  EXPECT_EQ(greeted().ask(join(code)), "error:NOT_FOUND");
}

TEST_F(Invitation, StaysGoodThroughAMatchAgainstTheHouseAndARestart) {
  host->say("{seek: {houseBotLevel: 1}}");
  host->say("{ready: {}}");
  restart();
  FakePlayer& back = back_with_status(*host);
  FakePlayer& guest = with_status();
  guest.say(join(code));
  EXPECT_EQ(guest.status().invitation().host_is(), v1::AVAILABILITY_BUSY);
  EXPECT_EQ(back.status().challenge().waiting_size(), 1);

  back.say("{resign: {}}");
  wait(6s - 1ms);
  EXPECT_EQ(guest.status().match_id(), "") << "the host is reading the result";
  wait(1ms);
  EXPECT_EQ(guest.match_id(), back.match_id());
}

TEST_F(Invitation, HasALimitOnThoseWhoLookAndThoseWhoWait) {
  host->hang_up();
  for (int i = 0; i < 8; ++i) ASSERT_EQ(greeted().ask(join(code)), "waiting");
  EXPECT_EQ(greeted().ask(join(code)), "error:UNAVAILABLE");
  for (int i = 8; i < 256; ++i) ASSERT_EQ(with_status().ask(look(code)), "status");
  EXPECT_EQ(with_status().ask(look(code)), "error:UNAVAILABLE");
}

TEST_F(FakeCluster, WithdrawsAHostWhoCancelsTooLateFromAMatchOnAnotherNode) {
  FakePlayer& host = at(2).with_status();
  host.say("{challenge: {}}");
  FakePlayer& guest = guest_at(1);
  guest.say(join(host.code()));
  host.say(cancel("CHALLENGE"));
  EXPECT_THAT(guest.result().no_start().withdrew(), ElementsAre(index_of(host.seat())));
}

}  // namespace
}  // namespace tilebout::testing
