// What crosses between nodes, and what happens when some of it is lost.

#include "server/cluster/node_messages.hpp"
#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

namespace pb = server::cluster::pb;

std::vector<pb::Letter> letters_in(const std::string& bytes) {
  pb::Packet packet;
  pb::Parcel parcel;
  EXPECT_TRUE(packet.ParseFromString(bytes) && parcel.ParseFromString(packet.parcel()));
  return {parcel.letters().begin(), parcel.letters().end()};
}

TEST_F(FakeCluster, PairsSeekersOnDifferentNodesWithNoWait) {
  FakePlayer& one = guest_at(1);
  EXPECT_EQ(one.ask("{seek: {}}"), "waiting");
  EXPECT_EQ(guest_at(2).ask("{seek: {}}"), "waiting match_found");
  EXPECT_EQ(one.news(), "match_found");
  EXPECT_EQ(one.ask("{seek: {}}"), "error:IN_MATCH");
}

TEST_F(FakeCluster, SendsAnEventOnceToEachNodeWithViewersAndNoSecretToAny) {
  std::string all_bytes;
  std::map<NodeId, int> events;
  bus.loses = [&](NodeId /*from*/, NodeId to, const std::string& bytes) {
    for (const pb::Letter& letter : letters_in(bytes)) {
      events[to] += letter.has_event() || letter.news().has_delta() ? 1 : 0;
    }
    all_bytes += bytes;
    return false;
  };
  const Table table = playing(1, 2);
  std::vector<FakePlayer*> viewers{&table.second};
  for (int i = 0; i < 20; ++i) viewers.push_back(&watching(i % 3, table.first));
  events.clear();
  table.first.move();
  wait(100ms);
  EXPECT_EQ(events, (std::map<NodeId, int>{{nodes[0]->id(), 1}, {nodes[2]->id(), 1}}));
  for (FakePlayer* viewer : viewers) EXPECT_EQ(viewer->news(), "delta");
  EXPECT_THAT(all_bytes, Not(HasSubstr(table.second.token())));
  EXPECT_THAT(all_bytes, Not(HasSubstr(store.matches.at(0).stored.opening.seed())));
}

TEST_F(FakeCluster, SendsALostPacketAgainAndLeavesNoGap) {
  const Table table = playing(1, 2);
  lose_all_from(1, 2);
  table.first.move();
  wait(100ms);
  bus.loses = nullptr;
  EXPECT_EQ(table.second.news(), "");
  table.first.move();
  wait(100ms);
  EXPECT_EQ(table.second.news(), "delta delta");
}

TEST_F(FakeCluster, GivesASnapshotWhenTheEndOvertakesALostEvent) {
  const Table table = playing(1, 2);
  lose_all_from(1, 2);
  table.first.move();
  wait(100ms);
  table.first.say("{resign: {}}");
  bus.loses = nullptr;
  wait(1s);
  EXPECT_EQ(table.second.news(), "snapshot match_ended:RESIGNED");
  EXPECT_EQ(table.second.position().boards, table.first.position().boards);
}

TEST_F(FakeCluster, CarriesNoPaddingOfAClientsMessages) {
  const Table table = playing(1, 2);
  std::size_t longest = 0;
  bus.loses = [&](NodeId, NodeId, const std::string& bytes) {
    longest = std::max(longest, bytes.size());
    return false;
  };
  auto resync = parsed<v1::ClientMessage>("{resync: {}}");
  v1::ClientMessage::GetReflection()->MutableUnknownFields(&resync)->AddLengthDelimited(
      99, std::string(4'000, 'x'));
  table.second.whisper(resync.SerializeAsString(), wire::Form::binary);
  wait(100ms);
  EXPECT_EQ(table.second.news(), "snapshot");
  EXPECT_LT(longest, 1'000);
}

TEST_F(FakeCluster, LosesNoLetterToARequestThatIsNestedAsDeepAsCanBeParsed) {
  FakePlayer& nester = guest_at(1);
  FakePlayer& seeker = guest_at(1);
  auto cancel = parsed<v1::ClientMessage>("{cancel: {}}");
  auto* fields = v1::ClientMessage::GetReflection()->MutableUnknownFields(&cancel);
  for (int depth = 0; depth < 99; ++depth) fields = fields->AddGroup(99);
  nester.whisper(cancel.SerializeAsString(), wire::Form::binary);
  EXPECT_EQ(seeker.ask("{seek: {}}"), "waiting");
  EXPECT_EQ(nester.news(), "cancelled");
}

TEST_F(FakeCluster, TellsANewLobbyTheRatingsOfToday) {
  std::vector<double> ratings;
  bus.loses = [&](NodeId /*from*/, NodeId /*to*/, const std::string& bytes) {
    for (const pb::Letter& letter : letters_in(bytes)) {
      for (const pb::Rating& rating : letter.arrival().ratings()) ratings.push_back(rating.value());
    }
    return false;
  };
  at(2);
  FakePlayer& cy = named("cy");
  readied(paired(cy, named("dee")));
  wait(4s);
  cy.say("{resign: {}}");
  nodes[0].reset();
  wait(6s);
  EXPECT_THAT(ratings, ::testing::UnorderedElementsAre(cy.result().rating_changes(0).after(),
                                                       cy.result().rating_changes(1).after()));
}

}  // namespace
}  // namespace tilebout::testing
