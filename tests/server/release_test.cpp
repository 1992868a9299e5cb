// Nodes of two releases in one cluster.

#include "server/cluster/node_messages.hpp"
#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

// A later release, in which challenges and resignations are new.
class MixedCluster : public FakeCluster {
 protected:
  void upgrade(int node) {
    settings.release.number = 3;
    settings.release.needed_for = [](const v1::ClientMessage& request) {
      return request.has_challenge() || request.has_resign() ? 3U : 1U;
    };
    nodes.at(node).emplace(timeline, store, settings, &bus);
    wait(10s);
  }

  // Puts a request of no known kind in the place of each one that crosses the bus.
  void make_requests_unknown() {
    bus.alters = [](std::string& bytes) {
      server::cluster::pb::Packet packet;
      server::cluster::pb::Parcel parcel;
      ASSERT_TRUE(packet.ParseFromString(bytes) && parcel.ParseFromString(packet.parcel()));
      for (auto& letter : *parcel.mutable_letters()) {
        if (letter.has_request()) letter.mutable_request()->Clear();
        if (letter.has_action()) letter.mutable_action()->Clear();
      }
      packet.set_parcel(parcel.SerializeAsString());
      bytes = packet.SerializeAsString();
    };
  }
};

TEST_F(MixedCluster, RefusesANewKindOfRequestUntilEveryNodeKnowsIt) {
  upgrade(2);
  upgrade(1);
  FakePlayer& host = guest_at(2);
  EXPECT_EQ(host.ask("{challenge: {}}"), "error:UNAVAILABLE");
  EXPECT_THAT(host.error().message(), HasSubstr("upgraded"));
  const Table table = playing(1, 2);
  EXPECT_EQ(table.first.ask("{resign: {}}"), "error:UNAVAILABLE");
  upgrade(0);
  EXPECT_EQ(host.ask("{challenge: {}}"), "waiting");
}

TEST_F(MixedCluster, TakesANodeThatSaysNothingForTheFirstRelease) {
  settings.release.number = 0;
  nodes[1].emplace(timeline, store, settings, &bus);
  settings.release.number = 2;
  settings.release.needed_for = [](const v1::ClientMessage& request) {
    return request.has_challenge() ? 2U : 1U;
  };
  nodes[2].emplace(timeline, store, settings, &bus);
  wait(10s);
  EXPECT_EQ(guest_at(2).ask("{challenge: {}}"), "error:UNAVAILABLE");
  EXPECT_EQ(guest_at(2).ask("{seek: {}}"), "waiting");
}

TEST_F(MixedCluster, RefusesASeriesWhileANodeOfTheFirstReleaseIsThere) {
  settings.release.number = 0;
  nodes[1].emplace(timeline, store, settings, &bus);
  wait(10s);
  FakePlayer& player = at(2).with_status();
  EXPECT_EQ(player.ask("{challenge: {firstTo: 2}, requestId: 1}"), "error:UNAVAILABLE");
  EXPECT_EQ(player.error().request_id(), 1);
  EXPECT_EQ(player.ask("{challenge: {}}"), "waiting status");
}

TEST_F(MixedCluster, RefusesLevelSixWhileANodeOfTheFirstReleaseIsThere) {
  settings.release.number = 0;
  nodes[1].emplace(timeline, store, settings, &bus);
  wait(10s);
  EXPECT_EQ(guest_at(2).ask("{seek: {houseBotLevel: 6}}"), "error:UNAVAILABLE");
  EXPECT_EQ(guest_at(2).ask("{seek: {houseBotLevel: 5}}"), "waiting match_found");
  settings.release.number = 2;
  nodes[1].emplace(timeline, store, settings, &bus);
  wait(10s);
  EXPECT_EQ(guest_at(2).ask("{seek: {houseBotLevel: 6}}"), "waiting match_found");
}

TEST_F(MixedCluster, GoesOnServingSeriesWhileANodeThatHasJoinedIsStillUnheard) {
  nodes[2].reset();
  wait(10s);
  nodes[2].emplace(timeline, store, settings, &bus);
  bus.loses = [&](NodeId from, NodeId to, auto&) {
    return (from == nodes[2]->id() && to != from) ||
           (from == nodes[1]->id() && to == nodes[2]->id());
  };
  wait(800ms);
  EXPECT_EQ(at(1).with_status().ask("{challenge: {firstTo: 2}}"), "waiting status");
}

TEST_F(MixedCluster, AsksForPatienceUntilANewNodeHasHeardTheOthers) {
  nodes[2].reset();
  wait(10s);
  nodes[2].emplace(timeline, store, settings, &bus);
  bus.loses = [&](NodeId from, NodeId to, auto&) {
    return from == nodes[1]->id() && to == nodes[2]->id();
  };
  wait(800ms);
  FakePlayer& player = at(2).with_status();
  EXPECT_EQ(player.ask("{challenge: {firstTo: 2}}"), "error:UNAVAILABLE");
  bus.loses = {};
  wait(MatchTime{player.error().retry_after_ms()});
  EXPECT_EQ(player.ask("{challenge: {firstTo: 2}}"), "waiting status");
}

TEST_F(MixedCluster, TakesAnUnknownRequestForNeitherACancelNorAResignation) {
  const Table table = playing(0, 1);
  FakePlayer& host = guest_at(2);
  host.say("{challenge: {}}");
  make_requests_unknown();
  EXPECT_EQ(host.ask("{cancel: {}}"), "error:UNAVAILABLE");
  EXPECT_EQ(nodes[0]->census().challenges, 1);
  EXPECT_EQ(table.second.ask("{resign: {}}"), "error:UNAVAILABLE");
  EXPECT_FALSE(store.matches.at(0).stored.result);
}

}  // namespace
}  // namespace tilebout::testing
