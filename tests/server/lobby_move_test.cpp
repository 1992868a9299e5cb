// What becomes of seeks, codes and connections when the lobby moves to another node.

#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

TEST_F(FakeCluster, MovesTheLobbyWithoutDisturbingMatchesOrLosingSeeksOrCodes) {
  const Table table = playing(1, 2);
  FakePlayer& seeker = guest_at(2);
  seeker.say("{seek: {}}");
  FakePlayer& host = guest_at(2);
  host.say("{challenge: {}}");
  const std::string code = host.code();
  nodes[0].reset();
  wait(5s);
  EXPECT_EQ(table.first.news() + table.second.news(), "");
  EXPECT_EQ(guest_at(1).ask("{seek: {}}"), "waiting match_found");
  EXPECT_THAT(seeker.news(), ::testing::EndsWith("match_found"));
  EXPECT_EQ(guest_at(1).ask(join(code)), "match_found");
  EXPECT_EQ(table.second.ask("{resign: {}}"), "match_ended:RESIGNED");
}

TEST_F(FakeCluster, KeepsTheCodeOfAHostWhoWentWithTheLobbyAndTheFriendWhoWaits) {
  FakePlayer& host = guest_at(0);
  host.say("{challenge: {}}");
  host.hang_up();
  FakePlayer& joiner = guest_at(2);
  EXPECT_EQ(joiner.ask(join(host.code())), "waiting");
  for (const int lobby : {0, 1}) {
    nodes.at(lobby).reset();
    wait(6s);
  }
  EXPECT_EQ(back_at(2, host).news(), "welcome match_found");
  EXPECT_EQ(joiner.news(), "waiting waiting match_found");
}

TEST_F(FakeCluster, RenewsACodeThatTheLastLobbyCouldNotStore) {
  FakePlayer& host = guest_at(1);
  nodes[0]->cut_from_store = true;
  EXPECT_EQ(host.ask("{challenge: {}}"), "waiting");
  const std::string lost = host.code();
  wait(7s);
  EXPECT_NE(host.code(), lost);
  EXPECT_EQ(guest_at(2).ask(join(host.code())), "match_found");
}

TEST_F(FakeCluster, ClosesAHostWhoCameBackToACodeThatWasNeverStored) {
  FakePlayer& host = guest_at(1);
  nodes[0]->cut_from_store = true;
  host.say("{challenge: {}}");
  FakePlayer& again = back_at(2, host);
  EXPECT_EQ(again.news(), "welcome waiting");
  wait(7s);
  EXPECT_TRUE(again.closed) << "so that it asks anew";
}

TEST_F(FakeCluster, RepeatsASeekWhoseMatchTheLastLobbyDidNotStore) {
  guest_at(1).say("{seek: {}}");
  FakePlayer& seeker = at(2).with_status();
  nodes[0]->cut_from_store = true;
  seeker.say("{seek: {}, requestId: 1}");
  wait(500ms);
  nodes[0].reset();
  wait(7s);
  EXPECT_EQ(seeker.status().answered(), 1);
}

TEST_F(FakeCluster, RepeatsAChallengeThatReplacedAStoredOne) {
  FakePlayer& host = guest_at(1);
  host.say("{challenge: {}}");
  nodes[0]->cut_from_store = true;
  host.say("{challenge: {rules: {boardSize: 7}}}");
  wait(7s);
  guest_at(2).say(join(host.code()));
  EXPECT_EQ(host.match().rules().board_size, 7);
}

TEST_F(FakeCluster, RepeatsAJoinWhoseMatchTheLastLobbyDidNotStore) {
  FakePlayer& host = guest_at(1);
  FakePlayer& joiner = guest_at(2);
  host.ask("{challenge: {}}");
  nodes[0]->cut_from_store = true;
  EXPECT_EQ(joiner.ask(join(host.code())), "");
  nodes[0].reset();
  wait(6s);
  EXPECT_THAT(joiner.news(), ::testing::EndsWith("match_found"));
  EXPECT_EQ(host.match_id(), joiner.match_id());
}

TEST_F(FakeCluster, AnswersBothOfARematchThatTheLastLobbyDidNotStore) {
  const Table table = playing(1, 2);
  table.first.say("{resign: {}}");
  table.first.say("{rematch: {}}");
  nodes[0]->cut_from_store = true;
  EXPECT_EQ(table.second.ask("{rematch: {}}"), "");
  nodes[0].reset();
  wait(6s);
  EXPECT_THAT(table.first.news(), ::testing::EndsWith("error:NOT_FOUND"));
  EXPECT_EQ(table.second.news(), "error:NOT_FOUND");
}

TEST_F(FakeCluster, RepeatsACancelThatTheLastLobbyDidNotStore) {
  FakePlayer& host = guest_at(1);
  host.say("{challenge: {}}");
  nodes[0]->cut_from_store = true;
  EXPECT_EQ(host.ask("{cancel: {}}"), "cancelled");
  wait(7s);
  EXPECT_THAT(host.news(), ::testing::EndsWith("cancelled"));
  EXPECT_THAT(store.challenges(), IsEmpty());
}

TEST_F(FakeCluster, KeepsTheNewerConnectionWhenTheLobbyDiesBeforeItCanEndTheOlder) {
  FakePlayer& older = guest_at(2);
  lose_all_from(0, 2);
  FakePlayer& newer = back_at(1, older);
  EXPECT_EQ(newer.news(), "welcome");
  nodes[0].reset();
  wait(6s);
  EXPECT_EQ(older.news(), "error:REPLACED");
  EXPECT_EQ(newer.ask("{seek: {}}"), "waiting");
}

TEST_F(FakeCluster, SendsAwayAPlayerWhoWasPromisedAMatchThatDiedWithTheLobby) {
  FakePlayer& player = guest_at(1);
  nodes[0]->cut_from_store = true;
  player.say("{seek: {houseBotLevel: 1}}");
  FakePlayer& back = back_at(2, player);
  EXPECT_NE(back.last("welcome").welcome().match_id(), "");
  nodes[0].reset();
  wait(6s);
  EXPECT_EQ(back.news(), "welcome error:UNAVAILABLE");
}

}  // namespace
}  // namespace tilebout::testing
