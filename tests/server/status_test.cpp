// What a client with a status is told, on one server and through a move of the lobby.

#include "engine/modes/definition.hpp"
#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

class Status : public CoreTest {};

TEST_F(Status, FollowsEachWelcomeAndEachChangeForThoseWhoAskOnly) {
  FakePlayer& player = with_status();
  EXPECT_EQ(player.news(), "welcome status");
  EXPECT_TRUE(player.last("welcome").welcome().status_follows());
  EXPECT_EQ(player.ask("{seek: {rules: {boardSize: 5}}}"), "waiting status");
  EXPECT_EQ(player.status().seek().rules().board_size(), 5);

  FakePlayer& old = greeted();
  EXPECT_EQ(old.ask("{seek: {rules: {boardSize: 5}}}"), "waiting match_found");
  EXPECT_FALSE(old.last("welcome").welcome().has_status_follows());
  EXPECT_FALSE(player.status().has_seek());
  EXPECT_EQ(player.status().match_id(), old.match_id());
}

TEST_F(Status, IsNeededForTheNewRequests) {
  for (const std::string& request : {look("FFFFFF"), cancel("SEEK"), std::string{"{follow: {}}"},
                                     std::string{"{caughtUp: {}}"}}) {
    EXPECT_EQ(greeted().ask(request), "error:OUT_OF_ORDER") << request;
  }
  EXPECT_EQ(with_status().ask("{cancel: {only: 99}}"), "error:BAD_MESSAGE");
}

TEST_F(Status, AnswersANumberedRequestOnlyOnceItsEffectIsStored) {
  FakePlayer& host = with_status();
  store.broken = true;
  EXPECT_EQ(host.ask("{challenge: {}, requestId: 7}"), "waiting");
  store.broken = false;
  wait(1s);
  EXPECT_EQ(host.news(), "status");
  EXPECT_EQ(host.status().answered(), 7);
  EXPECT_EQ(host.status().challenge().code(), store.challenges().at(0).code);

  host.say("{seek: {rules: {boardSize: 99}}, requestId: 8}");
  EXPECT_EQ(host.error().request_id(), 8);
}

TEST_F(Status, PairsNobodyWhoHasNotCaughtUp) {
  FakePlayer& waiting = greeted();
  waiting.ask("{seek: {}}");
  with_status("", {"{seek: {}}", cancel("SEEK")});
  EXPECT_EQ(waiting.news(), "");
  with_status("", {"{seek: {}}"});
  EXPECT_EQ(waiting.news(), "match_found");
}

TEST_F(Status, CatchingUpIsNotDroppedForTheMessageRate) {
  settings.core.message_rate = 1;
  FakePlayer& player = with_status("", {"{seek: {}}"});
  greeted().say("{seek: {}}");
  EXPECT_NE(player.status().match_id(), "");
}

class RematchStatus : public CoreTest {
 protected:
  Table finished() {
    const Table table = readied(paired(with_status("name: 'ada'"), with_status("name: 'bob'")));
    table.first.say("{resign: {}}");
    return table;
  }
};

TEST_F(RematchStatus, ShowsBothAnOfferAndItsWithdrawal) {
  auto [first, second] = finished();
  EXPECT_EQ(second.status().rematch().match_id(), first.match_id());
  first.say("{rematch: {}}");
  EXPECT_TRUE(first.status().rematch().offered());
  EXPECT_TRUE(second.status().rematch().received());
  first.say(cancel("REMATCH_OFFER"));
  EXPECT_FALSE(first.status().rematch().offered());
  EXPECT_FALSE(second.status().rematch().received());
  second.say(cancel("REMATCH"));
  EXPECT_FALSE(first.status().has_rematch());
}

TEST_F(RematchStatus, OutlivesAReconnectionAndAWatchOfTheResult) {
  auto [first, second] = finished();
  first.say("{rematch: {}}");
  first.hang_up();
  EXPECT_EQ(second.status().rematch().opponent_is(), v1::AVAILABILITY_AWAY);
  EXPECT_EQ(second.ask("{rematch: {}}"), "waiting status");
  wait(59s);
  FakePlayer& back = back_with_status(first, {"{watch: {matchId: '" + first.match_id() + "'}}"});
  EXPECT_NE(back.match_id(), first.match_id());
  EXPECT_EQ(back.seat(), Seat::second);
  EXPECT_TRUE(back.match().info().rated());
}

TEST_F(RematchStatus, EndsAMinuteAfterAPlayerHasGone) {
  auto [first, second] = finished();
  second.hang_up();
  first.ask("{rematch: {}}");
  wait(1min);
  EXPECT_EQ(first.news(), "error:NOT_FOUND status");
  EXPECT_EQ(server().census(), server::Census{.players = 1});
}

TEST_F(RematchStatus, IsNotEarnedByAnAbortedMatch) {
  auto [dodger, victim] = paired(named("cy"), named("di"));
  dodger.say("{resign: {}}");
  EXPECT_EQ(victim.ask("{rematch: {}}"), "error:NOT_FOUND");
  EXPECT_EQ(dodger.ask("{rematch: {}}"), "error:NOT_FOUND");

  auto [one, two] = paired(with_status(), with_status());
  one.say("{resign: {}}");
  EXPECT_FALSE(two.status().has_rematch());

  auto [first, second] = paired(greeted("{bot: true}"), greeted("{bot: true}"));
  second.say("{resign: {}}");
  for (FakePlayer* player : {&first, &second}) player->say("{rematch: {}}");
  EXPECT_EQ(store.matches.size(), 4);
  EXPECT_EQ(second.seat(), Seat::second) << "an unrated one is tried again as it was";
}

TEST_F(FakeCluster, KeepsEachStatusWholeThroughAMoveOfTheLobby) {
  FakePlayer& host = at(1).with_status();
  host.say("{challenge: {}, requestId: 1}");
  host.say("{seek: {rules: {boardSize: 6}}, requestId: 2}");
  FakePlayer& guest = at(2).with_status();
  guest.say(look(host.status().challenge().code()));
  const std::string before = host.status().SerializeAsString();
  const auto statuses_before = std::ranges::count(host.all(), "status", kind_of);

  nodes[0].reset();
  wait(6s);
  EXPECT_EQ(std::ranges::count(host.all(), "status", kind_of), statuses_before + 1);
  EXPECT_EQ(host.status().SerializeAsString(), before);
  EXPECT_EQ(guest.status().invitation().host_is(), v1::AVAILABILITY_FREE);
  EXPECT_EQ(guest_at(2).ask("{seek: {rules: {boardSize: 6}}}"), "waiting match_found");
}

TEST_F(FakeCluster, StartsNoMatchOnACodeWhoseCancelTheLastLobbyDidNotStore) {
  FakePlayer& host = at(1).with_status();
  host.say("{challenge: {}}");
  const std::string code = host.code();
  nodes[0]->cut_from_store = true;
  host.say("{cancel: {only: 'ACTIVITY_CHALLENGE'}, requestId: 1}");
  FakePlayer& guest = guest_at(2);
  nodes[0].reset();
  guest.say(join(code));
  wait(6s);
  EXPECT_THAT(store.matches, IsEmpty());
  EXPECT_EQ(host.status().answered(), 1);
  EXPECT_FALSE(host.status().has_challenge());
}

// Otherwise a cluster would refuse the mode for ever.
TEST(Releases, OfAllModesAreKnownToThisOne) {
  for (const Mode mode : all_modes) {
    EXPECT_LE(definition_of(mode).first_release, server::this_release);
  }
}

}  // namespace
}  // namespace tilebout::testing
