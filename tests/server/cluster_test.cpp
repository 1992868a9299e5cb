#include <array>

#include "server/bus/nats_settings.hpp"
#include "server/cluster/exchange.hpp"
#include "tests/server/core_fixture.hpp"

namespace tilebout::testing {
namespace {

namespace post = server::cluster::post;

std::vector<post::Letter> letters_in(const std::string& bytes) {
  post::Packet packet;
  post::Parcel parcel;
  EXPECT_TRUE(packet.ParseFromString(bytes) && parcel.ParseFromString(packet.parcel()));
  return {parcel.letters().begin(), parcel.letters().end()};
}

// Three nodes on a fake bus. Node 0 has the lobby, and a match is on the older of its players'
// nodes.
class FakeCluster : public CoreTest {
 protected:
  FakeCluster() {
    settings.core.countdown = 3s;
    for (auto& node : nodes) node.emplace(timeline, store, settings, &bus);
    wait(1s);
  }

  FakeServer& entrance() override { return *nodes.at(entrance_); }

  FakeCluster& at(int node) {
    entrance_ = node;
    return *this;
  }

  FakePlayer& guest_at(int node) { return at(node).greeted(); }

  // Returns them in the order given, and not by seat.
  Table playing(int one, int other) {
    const Table table{guest_at(one), guest_at(other)};
    readied(paired(table.first, table.second, "{mode: 'MODE_RACE'}"));
    wait(4s);
    table.first.move();
    by_seat(table.first, table.second);
    return table;
  }

  FakePlayer& watching(int node, const FakePlayer& player) {
    FakePlayer& spectator = guest_at(node);
    EXPECT_EQ(spectator.ask("{watch: {matchId: '" + player.match_id() + "'}}"), "snapshot");
    return spectator;
  }

  FakePlayer& back_at(int node, const FakePlayer& player) { return at(node).returned(player); }

  void lose_all_from(int node, int to) {
    bus.loses = [one = nodes.at(node)->id(), other = nodes.at(to)->id()](
                    NodeId a, NodeId b, auto&) { return a == one && b == other; };
  }

  static MatchTime resumed_at(const FakePlayer& player) {
    return MatchTime{player.last("snapshot").snapshot().at_ms()};
  }

  FakeBus bus{timeline};
  std::array<std::optional<FakeServer>, 3> nodes;

 private:
  int entrance_ = 0;
};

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
    for (const post::Letter& letter : letters_in(bytes)) {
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
  EXPECT_GE(resumed_at(idle.second), idle_from + 4s - server::cluster::Exchange::pulse_interval);
}

TEST_F(FakeCluster, KeepsAResignationThatADeadNodeNeverStored) {
  const Table table = playing(1, 2);
  nodes[1].reset();
  table.second.say("{resign: {}}");
  wait(6s);
  EXPECT_THAT(table.second.news(), ::testing::EndsWith("match_ended:RESIGNED"));
}

TEST_F(FakeCluster, MovesTheLobbyWithoutDisturbingMatchesOrLosingSeeksOrCodes) {
  const Table table = playing(1, 2);
  FakePlayer& seeker = guest_at(2);
  seeker.say("{seek: {}}");
  FakePlayer& host = guest_at(2);
  host.say("{challenge: {}}");
  const std::string join = "{join: {code: '" + host.code() + "'}}";
  nodes[0].reset();
  wait(5s);
  EXPECT_EQ(table.first.news() + table.second.news(), "");
  EXPECT_EQ(guest_at(1).ask("{seek: {}}"), "waiting match_found");
  EXPECT_THAT(seeker.news(), ::testing::EndsWith("match_found"));
  EXPECT_EQ(guest_at(1).ask(join), "match_found");
  EXPECT_EQ(table.second.ask("{resign: {}}"), "match_ended:RESIGNED");
}

TEST_F(FakeCluster, KeepsTheCodeOfAHostWhoWentWithTheLobbyAndTheFriendWhoWaits) {
  FakePlayer& host = guest_at(0);
  host.say("{challenge: {}}");
  host.hang_up();
  FakePlayer& joiner = guest_at(2);
  EXPECT_EQ(joiner.ask("{join: {code: '" + host.code() + "'}}"), "waiting");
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
  EXPECT_EQ(guest_at(2).ask("{join: {code: '" + host.code() + "'}}"), "match_found");
}

TEST_F(FakeCluster, RepeatsAChallengeThatReplacedAStoredOne) {
  FakePlayer& host = guest_at(1);
  host.say("{challenge: {}}");
  nodes[0]->cut_from_store = true;
  host.say("{challenge: {rules: {boardSize: 7}}}");
  wait(7s);
  guest_at(2).say("{join: {code: '" + host.code() + "'}}");
  EXPECT_EQ(host.match().rules().board_size, 7);
}

TEST_F(FakeCluster, RepeatsAJoinWhoseMatchTheLastLobbyDidNotStore) {
  FakePlayer& host = guest_at(1);
  FakePlayer& joiner = guest_at(2);
  host.ask("{challenge: {}}");
  nodes[0]->cut_from_store = true;
  EXPECT_EQ(joiner.ask("{join: {code: '" + host.code() + "'}}"), "");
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
  EXPECT_EQ(store.roll.beats.size(), 3);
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
    for (const post::Letter& letter : letters_in(bytes)) {
      for (const post::Rating& rating : letter.arrival().ratings())
        ratings.push_back(rating.value());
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

TEST(Exchange, KeepsAMutedNodesLettersToItselfInOrderAndWithinTheLimit) {
  using server::cluster::Exchange;
  struct : server::cluster::Bus {
    void send(NodeId /*to*/, std::string /*packet*/) override {}
  } bus;
  server::Metrics metrics;
  Exchange exchange{1, bus, metrics};
  exchange.adopt(1, {1}, {});
  exchange.mute(true);
  const std::string half(Exchange::max_bytes_kept / 2, 'x');
  for (const int stay : {1, 2}) {
    EXPECT_FALSE(exchange.overfull());
    post::Letter& letter = exchange.write_to(1);
    letter.set_stay(stay);
    letter.mutable_action()->mutable_ready()->set_entropy(half);
    EXPECT_THAT(exchange.flush(), IsEmpty());
  }
  EXPECT_TRUE(exchange.overfull());
  exchange.write_to(1).set_stay(3);
  exchange.mute(false);
  std::vector<std::uint64_t> stays;
  for (const post::Parcel& parcel : exchange.flush()) stays.push_back(parcel.letters(0).stay());
  EXPECT_THAT(stays, ElementsAre(1, 2, 3));
  EXPECT_FALSE(exchange.overfull());
}

TEST(NatsUrls, GiveUpTheirSecretsAndAreOtherwiseRefused) {
  const auto servers = server::bus::servers_in("TLS://ada:p%40ss:@a:1, nats://[::1]:2/");
  EXPECT_THAT(servers.urls, ElementsAre("nats://a:1", "nats://[::1]:2"));
  EXPECT_TRUE(servers.tls);
  EXPECT_EQ(servers.user + " " + servers.password, "ada p@ss:");
  EXPECT_EQ(server::bus::servers_in("nats://token@a").user, "token");
  for (const char* bad : {"a:1", "http://a", "nats://", "nats://a,", "nats://%@a", "nats://a:pw"}) {
    EXPECT_THAT(failure_of([&] { std::ignore = server::bus::servers_in(bad); }),
                HasSubstr("--nats must"));
  }
}

}  // namespace
}  // namespace tilebout::testing
