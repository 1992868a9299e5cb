#include "tests/server/core_fixture.hpp"

namespace tilebout::testing {
namespace {

std::string join_of(const FakePlayer& host) { return "{join: {code: '" + host.code() + "'}}"; }

class Lobby : public CoreTest {};

TEST_F(Lobby, PairsOnlyEqualRulesAndKeepsBotsApart) {
  EXPECT_EQ(greeted().ask("{seek: {rules: {mode: 'MODE_DUEL'}}}"), "waiting");
  EXPECT_EQ(greeted("{bot: true}").ask("{seek: {}}"), "waiting");
  EXPECT_EQ(greeted().ask("{seek: {rules: {boardSize: 5}}}"), "waiting");
  EXPECT_EQ(greeted().ask("{seek: {}}"), "waiting");
  wait(1min);
  EXPECT_EQ(greeted().ask("{seek: {rules: {mode: 'MODE_BATTLE', boardSize: 4, targetTile: 7}}}"),
            "waiting match_found");
  EXPECT_EQ(server().census().seekers, 3);
}

TEST_F(Lobby, RatesOnlyStandardMatchesOfTheQueueBetweenNamedPlayers) {
  EXPECT_TRUE(paired(named("ada"), named("bob")).first.match().info().rated());
  EXPECT_FALSE(paired(named("cy"), greeted()).first.match().info().rated());
  EXPECT_FALSE(paired(named("di"), named("ed"), "{boardSize: 5}").first.match().info().rated());
  FakePlayer& host = named("flo");
  host.say("{challenge: {}}");
  named("gus").say(join_of(host));
  EXPECT_FALSE(host.match().info().rated());
}

TEST_F(Lobby, RatesAPairFiftyTimesADay) {
  FakePlayer& ada = named("ada");
  FakePlayer& bob = named("bob");
  const auto is_rated = [&] {
    readied(paired(ada, bob));
    (store.endings.size() % 2 == 0 ? ada : bob).say("{resign: {}}");
    return ada.result().rating_changes_size() == 2;
  };
  for (int i = 0; i < 50; ++i) ASSERT_TRUE(is_rated()) << i;
  EXPECT_FALSE(is_rated());
  wait(23h);
  EXPECT_FALSE(is_rated());
  wait(1h + 1ms);
  EXPECT_TRUE(is_rated());
}

TEST_F(Lobby, LetsANewRequestReplaceTheLastAndARefusedOneLeaveIt) {
  FakePlayer& player = greeted();
  player.say("{seek: {}}");
  EXPECT_EQ(player.ask("{seek: {rules: {boardSize: 9}}}"), "error:BAD_RULES");
  EXPECT_EQ(server().census().seekers, 1);
  player.say("{challenge: {}}");
  EXPECT_EQ(server().census(), (server::Census{.players = 1, .challenges = 1}));
  EXPECT_EQ(player.ask("{cancel: {}}"), "cancelled");
  EXPECT_EQ(greeted().ask(join_of(player)), "error:NOT_FOUND");
}

TEST_F(Lobby, RefusesAllElseToAPlayerInAMatch) {
  auto [first, second] = started();
  for (const std::string kind : {"seek", "challenge", "join", "rematch", "watch", "cancel"}) {
    EXPECT_EQ(first.ask("{" + kind + ": {}}"), "error:IN_MATCH") << kind;
  }
}

TEST_F(Lobby, NeverPairsAPlayerWithItself) {
  FakePlayer& player = named("ada");
  player.say("{seek: {}}");
  EXPECT_EQ(returned(player).ask("{seek: {}}"), "waiting");
  wait(1min);
  EXPECT_EQ(server().census(), (server::Census{.players = 1, .seekers = 1}));
}

TEST_F(Lobby, GivesEachPlayerOneMatchWhenASeekAJoinAndARematchLandTogether) {
  std::array<int, 3> order{0, 1, 2};
  do {
    auto [player, rival] = started();
    player.say("{resign: {}}");
    rival.say("{rematch: {}}");
    FakePlayer& seeker = greeted();
    FakePlayer& host = greeted();
    seeker.say("{seek: {}}");
    host.say("{challenge: {}}");
    const std::array<std::string, 3> requests{"{seek: {}}", join_of(host), "{rematch: {}}"};
    player.news();
    for (const int i : order) player.whisper(requests.at(i));
    wait({});
    EXPECT_EQ(std::ranges::count(player.all(), "match_found", kind_of), 2);
    EXPECT_EQ(std::ranges::count(player.all(), "error:IN_MATCH", gist_of), 2);
    seeker.hang_up();
  } while (std::ranges::next_permutation(order).found);
}

TEST_F(Lobby, KeepsNothingOfAConnectionThatDropsAtAnyStep) {
  const std::vector<std::vector<std::string>> paths{
      {"{hello: {}}", "{seek: {}}"},
      {"{hello: {name: 'ada'}}", "{challenge: {}}"},
      {"{hello: {}}", "{seek: {houseBotLevel: 1}}", "{ready: {}}"}};
  for (const auto& path : paths) {
    for (std::size_t steps = 0; steps <= 2 * path.size() + 1; ++steps) {
      FakePlayer& player = stranger();
      for (std::size_t i = 0; i < steps / 2; ++i) player.whisper(path[i]);
      if (steps % 2 == 1) wait({});
      player.hang_up();
      wait(10min);
      EXPECT_EQ(server().census(), server::Census{}) << path.back() << steps;
      EXPECT_EQ(server().sessions() + server().rooms(), 0);
      store.players.clear();
    }
  }
}

TEST_F(Lobby, MakesADodgerWaitTwiceAsLongEachTimeAndNotTheOneWhoWasReady) {
  settings.core.countdown = 3s;
  FakePlayer& dodger = named("ada");
  FakePlayer& victim = named("bob");
  for (const auto penalty : {5s, 10s, 20s}) {
    paired(dodger, victim);
    victim.say("{ready: {}}");
    if (penalty == 10s) {
      wait(10s);
    } else {
      dodger.say("{ready: {}}");
      dodger.say("{resign: {}}");
    }
    EXPECT_EQ(victim.result().reason(), v1::END_REASON_ABORTED);
    EXPECT_EQ(dodger.ask("{seek: {}}"), "error:RATE_LIMITED");
    EXPECT_EQ(MatchTime{dodger.error().retry_after_ms()}, penalty);
    EXPECT_EQ(victim.ask("{seek: {}}"), "waiting");
    wait(penalty);
  }
  EXPECT_THAT(store.account_named("ada")->ratings, IsEmpty());
}

class Challenge : public CoreTest {};

TEST_F(Challenge, IsJoinedOnceByItsCodeHoweverThatIsTyped) {
  FakePlayer& host = greeted();
  host.say("{challenge: {rules: {mode: 'MODE_DUEL', boardSize: 6}}}");
  ASSERT_THAT(host.code(), ::testing::MatchesRegex("[FHKLMQRTWXY234679]{6}"));
  EXPECT_EQ(host.ask(join_of(host)), "error:OWN_CHALLENGE");
  std::string typed = " " + host.code().insert(3, "-") + " ";
  std::ranges::transform(typed, typed.begin(),
                         [](char c) { return static_cast<char>(std::tolower(c)); });
  EXPECT_EQ(greeted().ask("{join: {code: '" + typed + "'}}"), "match_found");
  EXPECT_EQ(host.match().rules().board_size, 6);
  EXPECT_EQ(greeted().ask(join_of(host)), "error:NOT_FOUND");
}

TEST_F(Challenge, WaitsForAHostWhoIsAway) {
  FakePlayer& host = greeted();
  host.say("{challenge: {}}");
  host.hang_up();
  FakePlayer& back = returned(host);
  EXPECT_EQ(back.news(), "welcome waiting");
  EXPECT_EQ(back.code(), host.code());
  back.hang_up();
  wait(9min);
  FakePlayer& early = greeted();
  FakePlayer& late = greeted();
  EXPECT_EQ(early.ask(join_of(host)), "waiting");
  EXPECT_EQ(late.ask(join_of(host)), "waiting");
  EXPECT_EQ(returned(host).news(), "welcome match_found");
  EXPECT_EQ(early.news(), "match_found");
  EXPECT_EQ(late.news(), "error:NOT_FOUND");
}

TEST_F(Challenge, ExpiresTenMinutesAfterItsHostLeaves) {
  FakePlayer& host = greeted();
  host.say("{challenge: {}}");
  wait(1h);
  host.hang_up();
  wait(10min - 1ms);
  FakePlayer& joiner = greeted();
  EXPECT_EQ(joiner.ask(join_of(host)), "waiting");
  wait(1ms);
  EXPECT_EQ(joiner.news(), "error:NOT_FOUND");
}

TEST_F(Challenge, OutlivesARestartWithItsCodeAndItsRules) {
  FakePlayer& host = greeted();
  host.say("{challenge: {rules: {mode: 'MODE_DUEL', boardSize: 6}}}");
  settings.core.move_interval = 7ms;
  restart();
  FakePlayer& back = returned(host);
  EXPECT_EQ(back.news(), "welcome waiting");
  EXPECT_EQ(back.code(), host.code());
  EXPECT_EQ(greeted().ask(join_of(host)), "match_found");
  EXPECT_EQ(back.match().rules().board_size, 6);
  EXPECT_EQ(back.match().rules().move_interval, 7ms) << "which is the server's of today";
}

TEST_F(Challenge, StaysClosedAfterARestartHoweverItClosed) {
  const std::vector<std::function<void(FakePlayer&)>> ways{
      [](FakePlayer& host) { host.say("{cancel: {}}"); },
      [](FakePlayer& host) { host.say("{seek: {}}"); },
      [](FakePlayer& host) { host.say("{challenge: {}}"); },
      [&](FakePlayer& host) {
        greeted().say(join_of(host));
        host.say("{resign: {}}");
      },
      [&](FakePlayer& /*host*/) {
        restart();
        wait(11min);
      }};
  for (const auto& close : ways) {
    FakePlayer& host = greeted();
    host.say("{challenge: {}}");
    const std::string old_code = join_of(host);
    close(host);
    restart();
    EXPECT_EQ(greeted().ask(old_code), "error:NOT_FOUND") << &close - ways.data();
  }
}

TEST_F(Challenge, IsNotReopenedForAHostWhoIsInAMatch) {
  FakePlayer& host = greeted();
  host.say("{challenge: {}}");
  const server::StoredChallenge row = store.challenges().at(0);
  greeted().say(join_of(host));
  store.save_challenge(row);
  restart();
  EXPECT_EQ(returned(host).news(), "welcome match_found presence:away");
  EXPECT_THAT(store.challenges(), IsEmpty());
}

TEST_F(Challenge, IsClosedByARevocationWhileTheServerWasDownAndByNoOlderOne) {
  FakePlayer& ada = named("ada");
  store.revocations.push_back({1, PlayerId{1}, false});
  returned(ada).say("{challenge: {}}");
  restart();
  wait(2s);
  EXPECT_EQ(server().census().challenges, 1);
  store.revocations.push_back({2, PlayerId{1}, true});
  restart();
  wait(2s);
  EXPECT_EQ(server().census().challenges, 0);
}

TEST_F(Challenge, HoldsUpItsHostsNextRequestUntilItIsStored) {
  FakePlayer& host = greeted();
  store.broken = true;
  EXPECT_EQ(host.ask("{challenge: {}}"), "waiting");
  EXPECT_EQ(host.ask("{cancel: {}}"), "");
  wait(2s);
  EXPECT_EQ(host.news(), "");
  store.broken = false;
  wait(1s);
  EXPECT_EQ(host.news(), "cancelled");
  EXPECT_THAT(store.challenges(), IsEmpty());
}

class Rematch : public CoreTest {};

TEST_F(Rematch, SwapsTheSeatsAndKeepsTheRulesAndTheRating) {
  auto [first, second] = readied(paired(named("ada"), named("bob"), "{mode: 'MODE_DUEL'}"));
  first.say("{resign: {}}");
  second.news();
  first.say("{rematch: {}}");
  first.say("{rematch: {}}");
  EXPECT_EQ(second.news(), "rematch_offered");
  EXPECT_EQ(second.ask("{rematch: {}}"), "match_found");
  EXPECT_EQ(first.seat(), Seat::second);
  EXPECT_EQ(first.match().rules().mode, Mode::duel);
  EXPECT_TRUE(first.match().info().rated());
}

TEST_F(Rematch, EndsWhenTheOpponentLeavesOrPlaysAnother) {
  for (const bool leaves : {true, false}) {
    auto [first, second] = started();
    first.say("{resign: {}}");
    first.ask("{rematch: {}}");
    leaves ? second.hang_up() : second.say("{seek: {houseBotLevel: 1}}");
    EXPECT_EQ(first.news(), "error:NOT_FOUND");
    EXPECT_EQ(first.ask("{rematch: {}}"), "error:NOT_FOUND");
  }
}

TEST_F(Rematch, IsAlwaysAcceptedByTheHouse) {
  FakePlayer& player = greeted();
  EXPECT_EQ(player.ask("{rematch: {}}"), "error:NOT_FOUND");
  player.say("{seek: {houseBotLevel: 4}}");
  const Seat seat = player.seat();
  player.say("{resign: {}}");
  EXPECT_EQ(player.ask("{rematch: {}}"), "match_found");
  EXPECT_EQ(player.match().info().players(index_of(seat)).name(), "House bot 4");
}

}  // namespace
}  // namespace tilebout::testing
