// What becomes of matches when a node or a service fails.

#include "server/cluster/peers.hpp"
#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

TEST_F(FakeCluster, GoesOnWithinTenSecondsOfANodesDeathAndChargesNoTime) {
  const Table table = playing(0, 1);
  FakePlayer& spectator = watching(2, table.first);
  const MatchTime last_event = table.second.position().at;
  nodes[0].reset();
  table.second.move();
  wait(2s);
  EXPECT_EQ(table.second.news(), "hold:STORAGE");
  FakePlayer& back = back_at(2, table.first);
  wait(6s);
  for (const FakePlayer* viewer : {&back, &table.second, &spectator}) {
    EXPECT_TRUE(viewer->match().in_play());
    EXPECT_EQ(viewer->position().seq, 1);
    EXPECT_EQ(resumed_at(*viewer), last_event);
  }
  EXPECT_THAT(table.second.news(), ::testing::AllOf(HasSubstr("move_rejected:NOT_PLAYING"),
                                                    Not(HasSubstr("match_found"))));
}

TEST_F(FakeCluster, WaitsForAPlayerWhoseNodeDiedWhileTheMatchWasElsewhere) {
  const Table table = playing(1, 2);
  const MatchTime last_event = table.first.position().at;
  nodes[2].reset();
  wait(40s);
  EXPECT_EQ(table.first.news(), "hold:STORAGE presence:away hold:PLAYERS");
  FakePlayer& back = back_at(0, table.second);
  wait(3s);
  EXPECT_TRUE(back.match().in_play());
  EXPECT_EQ(resumed_at(back), last_event);
}

TEST_F(FakeCluster, GivesBackNoTimeFromBeforeTheSilenceOrBeforeAnEvent) {
  const Table idle = playing(1, 2);
  const Table busy = playing(1, 2);
  const MatchTime idle_from = idle.first.position().at;
  bus.down = true;
  wait(500ms);
  busy.first.move();
  const MatchTime last_event = busy.first.position().at;
  wait(1s);
  bus.down = false;
  wait(5s);
  EXPECT_EQ(resumed_at(busy.second), last_event);
  EXPECT_LE(resumed_at(idle.second), idle_from + 4s);
  EXPECT_GE(resumed_at(idle.second), idle_from + 4s - server::cluster::Peers::heartbeat_interval);
}

TEST_F(FakeCluster, KeepsAResignationThatADeadNodeNeverStored) {
  const Table table = playing(1, 2);
  nodes[1].reset();
  table.second.say("{resign: {}}");
  wait(6s);
  EXPECT_THAT(table.second.news(), ::testing::EndsWith("match_ended:RESIGNED"));
}

TEST_F(FakeCluster, HandsOverAtOnceWhenANodeLeaves) {
  const Table table = playing(0, 1);
  const auto left = nodes[0]->halt();
  wait(10ms);
  EXPECT_TRUE(left());
  nodes[0].reset();
  FakePlayer& back = back_at(2, table.first);
  wait(3s);
  EXPECT_TRUE(back.match().in_play());
}

TEST_F(FakeCluster, HoldsForAsLongAsTheBusIsDownAndEvictsNobody) {
  const Table table = playing(1, 2);
  const MatchTime last_event = table.first.position().at;
  bus.down = true;
  wait(10min);
  EXPECT_EQ(table.second.news(), "hold:STORAGE");
  EXPECT_EQ(stranger().ask("{hello: {name: 'ada'}}"), "error:UNAVAILABLE");
  EXPECT_FALSE(store.account_named("ada")) << "or the name would be lost with its token";
  bus.down = false;
  wait(5s);
  EXPECT_EQ(store.membership.beats.size(), 3);
  EXPECT_TRUE(table.first.match().in_play() && table.second.match().in_play());
  EXPECT_EQ(resumed_at(table.second), last_event);
}

TEST_F(FakeCluster, EvictsANodeThatOnlyTheBusCannotReach) {
  const Table table = playing(1, 2);
  bus.unplugged = {nodes[1]->id()};
  wait(7s);
  EXPECT_TRUE(nodes[1]->out());
  EXPECT_EQ(store.matches.at(0).owner, nodes[2]->id());
  EXPECT_EQ(table.first.news(), "hold:STORAGE hold:STORAGE") << "the room's, and then the node's";
}

TEST_F(FakeCluster, TellsANodeThatOnlyTheDatabaseCannotReachThatItIsOut) {
  nodes[1]->cut_from_store = true;
  wait(6s);
  EXPECT_TRUE(nodes[1]->out());
}

TEST_F(FakeCluster, KeepsTheLobbysSideOfASplitBus) {
  const Table table = playing(1, 2);
  bus.loses = [one = nodes[1]->id()](NodeId a, NodeId b, auto&) {
    return (a == one) != (b == one);
  };
  wait(7s);
  EXPECT_TRUE(nodes[1]->out());
  EXPECT_FALSE(nodes[0]->out() || nodes[2]->out());
  EXPECT_EQ(store.matches.at(0).owner, nodes[2]->id());
  EXPECT_FALSE(table.second.match().result());
}

}  // namespace
}  // namespace tilebout::testing
