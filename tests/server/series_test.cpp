#include "server/core/lobby/series_standing.hpp"
#include "tests/server/cluster_fixture.hpp"

namespace tilebout::testing {
namespace {

// Ada has side 0, and so the first seat of the first match.
template <class Base>
class WithSeries : public Base {
 protected:
  void begin(FakePlayer& host, FakePlayer& guest, int first_to, const std::string& rules = "{}") {
    host.say("{challenge: {rules: " + rules + ", firstTo: " + std::to_string(first_to) + "}}");
    guest.say(Base::join(host.code()));
    const auto table = Base::by_seat(host, guest);
    ada = &table.first;
    bob = &table.second;
    id = ada->match().info().series().id();
  }

  void start_match() {
    Base::readied({*ada, *bob});
    this->wait(this->settings.core.countdown);
  }

  void lose(FakePlayer* loser) {
    start_match();
    loser->say("{resign: {}}");
  }

  void wait_for_the_next_match() { this->wait(this->settings.core.pause()); }

  // As the HTTP route gives it.
  v1::Series stored() { return server::SeriesStanding::of(this->store.event(id).value())->shown; }

  FakePlayer* ada = nullptr;
  FakePlayer* bob = nullptr;
  std::string id;
};

class Series : public WithSeries<CoreTest> {
 protected:
  Series() { settings.core.countdown = 3s; }

  using WithSeries::begin;
  void begin(int first_to) { begin(with_status(), with_status(), first_to); }
};

TEST_F(Series, SwapsSeatsKeepsTheScoreAndEndsAtItsLastWin) {
  begin(2);
  EXPECT_THAT(ada->match().info().series().wins(), ElementsAre(0, 0));
  lose(bob);
  EXPECT_THAT(bob->status().series().wins(), ElementsAre(1, 0));
  EXPECT_EQ(bob->status().side(), 1);
  EXPECT_EQ(bob->status().series().next_match_in_ms(), 6'000);
  EXPECT_FALSE(bob->status().has_rematch());
  wait(6s - 1ms);
  EXPECT_EQ(store.matches.size(), 1);
  wait(1ms);
  EXPECT_EQ(ada->seat(), Seat::second);
  EXPECT_THAT(ada->match().info().series().wins(), ElementsAre(0, 1)) << "by seat";
  lose(ada);
  wait_for_the_next_match();
  EXPECT_EQ(ada->seat(), Seat::first);
  lose(ada);

  wait(1min);
  const v1::Series series = stored();
  EXPECT_EQ(series.SerializeAsString(), ada->status().series().SerializeAsString());
  EXPECT_THAT(series.wins(), ElementsAre(1, 2));
  EXPECT_EQ(series.end(), v1::SERIES_END_WON);
  EXPECT_EQ(series.winner(), 1);
  EXPECT_EQ(series.match_ids_size(), 3);
  EXPECT_THAT(store.open_events(), IsEmpty());
}

TEST_F(Series, NeedsNoStatusAndNoPauseWithoutACountdown) {
  settings.core.countdown = {};
  begin(greeted(), greeted(), 2);
  start_match();
  EXPECT_EQ(bob->ask("{resign: {}}"), "match_ended:RESIGNED match_found");
  lose(bob);
  EXPECT_TRUE(stored().finished());
  EXPECT_EQ(ada->ask("{seek: {}}"), "waiting");
}

TEST_F(Series, CountsADrawForNobodyAndGoesToTheLeaderAfterThreeTimesItsLength) {
  for (const int wins : {0, 1}) {
    begin(with_status(), with_status(), 2, "{mode: 'MODE_RACE', timeLimitMs: 2000}");
    for (int match = 0; match < 6; ++match) {
      ASSERT_FALSE(stored().finished());
      match < wins ? lose(ada) : (start_match(), wait(2s));
      wait_for_the_next_match();
    }
    EXPECT_EQ(stored().end(), v1::SERIES_END_MATCH_LIMIT);
    EXPECT_THAT(stored().wins(), ElementsAre(0, wins));
    EXPECT_EQ(stored().has_winner(), wins > 0);
  }
}

TEST_F(Series, IsFromOneToSevenAndNotForTheQueue) {
  FakePlayer& player = greeted();
  for (const char* request : {"{challenge: {firstTo: 8}}", "{seek: {firstTo: 2}}",
                              "{seek: {houseBotLevel: 1, firstTo: 8}}"}) {
    EXPECT_EQ(player.ask(request), "error:BAD_RULES") << request;
    EXPECT_THAT(player.error().message(), HasSubstr("first_to"));
  }
  EXPECT_EQ(player.ask("{challenge: {firstTo: 7}}"), "waiting");
}

TEST_F(Series, IsPlayedAgainstTheHouseAndItsRematchIsAnother) {
  FakePlayer& player = with_status();
  player.say("{seek: {houseBotLevel: 2, firstTo: 2}}");
  for (int match = 0; match < 2; ++match) {
    player.say("{ready: {}}");
    wait(3s);
    player.say("{resign: {}}");
    wait_for_the_next_match();
  }
  const v1::Series first = player.status().series();
  EXPECT_EQ(first.players(static_cast<int>(first.winner())).name(), "House bot 2");
  player.say("{rematch: {}}");
  EXPECT_EQ(player.status().series().first_to(), 2);
  EXPECT_NE(player.status().series().id(), first.id());
}

TEST_F(Series, KeepsItsPlayersBetweenMatchesButLetsThemWatch) {
  begin(2);
  lose(bob);
  for (const char* request : {"{seek: {}}", "{challenge: {}}", "{rematch: {}}"}) {
    EXPECT_EQ(ada->ask(request), "error:IN_MATCH") << request;
  }
  EXPECT_EQ(ada->ask("{watch: {matchId: '" + ada->match_id() + "'}}"),
            "snapshot match_ended:RESIGNED");
  ada->say("{cancel: {}}");
  wait_for_the_next_match();
  EXPECT_EQ(stored().match_ids_size(), 2);
}

TEST_F(Series, IsLostByLeavingInAMatchOrBetweenTwo) {
  for (const bool in_a_match : {true, false}) {
    begin(3);
    lose(bob);
    if (in_a_match) {
      wait_for_the_next_match();
      start_match();
    }
    ada->say(cancel("SERIES"));
    EXPECT_EQ(bob->status().series().end(), v1::SERIES_END_LEFT);
    EXPECT_EQ(bob->status().match_id(), "");
    wait(1min);
    EXPECT_EQ(stored().winner(), 1);
    EXPECT_EQ(stored().match_ids_size(), in_a_match ? 2 : 1);
  }
}

TEST_F(Series, IsLeftByACancelFromAClientWithNoStatus) {
  begin(greeted(), greeted(), 2);
  lose(bob);
  EXPECT_EQ(ada->ask("{seek: {}}"), "error:UNAVAILABLE");
  ada->say("{cancel: {}}");
  EXPECT_EQ(stored().end(), v1::SERIES_END_LEFT);
}

TEST_F(Series, AnnouncesNoLeavingThatIsNotStored) {
  begin(2);
  lose(bob);
  store.broken = true;
  ada->say(cancel("SERIES"));
  wait(10s);
  EXPECT_FALSE(bob->status().series().finished());
  store.broken = false;
  wait(1s);
  EXPECT_TRUE(bob->status().series().finished());
  EXPECT_EQ(store.matches.size(), 1);
}

TEST_F(Series, WaitsAMinuteForAPlayerWhoThenLosesItAndIsNoDodger) {
  begin(3);
  lose(bob);
  ada->hang_up();
  wait_for_the_next_match();
  bob->say("{ready: {}}");
  wait(1min - 1ms);
  EXPECT_FALSE(stored().finished());
  wait(1ms);
  EXPECT_EQ(stored().end(), v1::SERIES_END_NO_SHOW);
  EXPECT_EQ(stored().winner(), 1);
  FakePlayer& back = back_with_status(*ada);
  EXPECT_EQ(back.status().series().end(), v1::SERIES_END_NO_SHOW);
  EXPECT_EQ(back.ask("{seek: {}}"), "waiting status");
}

TEST_F(Series, EndsWithNoWinnerAndLeavesNothingWhenBothStayAway) {
  begin(3);
  lose(bob);
  ada->hang_up();
  bob->hang_up();
  wait(2min + 6s);
  EXPECT_EQ(stored().end(), v1::SERIES_END_NO_SHOW);
  EXPECT_FALSE(stored().has_winner());
  EXPECT_EQ(store.matches.size(), 1);
  EXPECT_EQ(server().census(), server::Census{});
}

TEST_F(Series, CountsAResignationInTheCountdownAsOneLoss) {
  begin(3);
  lose(bob);
  wait_for_the_next_match();
  bob->say("{resign: {}}");
  EXPECT_THAT(stored().wins(), ElementsAre(2, 0));
  EXPECT_FALSE(stored().finished());
}

TEST_F(Series, IsCalledOffAndItsCodeReopenedIfItsFirstMatchNeverStarts) {
  FakePlayer& host = with_status();
  begin(host, with_status(), 3);
  wait(10s);
  EXPECT_EQ(stored().end(), v1::SERIES_END_CALLED_OFF);
  EXPECT_EQ(host.status().challenge().first_to(), 3);
}

TEST_F(Series, GoesOnAfterACrashInAMatchAndBetweenTwo) {
  begin(2);
  start_match();
  for (const bool between : {false, true}) {
    restart();
    ada = &back_with_status(*ada);
    bob = &back_with_status(*bob);
    wait_for_the_next_match();
    if (between) start_match();
    EXPECT_THAT(ada->status().series().wins(), ElementsAre(between ? 1 : 0, 0));
    bob->say("{resign: {}}");
  }
  EXPECT_EQ(stored().end(), v1::SERIES_END_WON);
  EXPECT_EQ(store.matches.size(), 2);
}

TEST_F(Series, PlaysAMatchAgainInTheSameSeatsIfTheServerAbortedIt) {
  begin(2);
  lose(bob);
  wait_for_the_next_match();
  start_match();
  store.matches.at(1).stored.opening.clear_seed();
  restart();
  ada = &back_with_status(*ada);
  bob = &back_with_status(*bob);
  wait_for_the_next_match();
  EXPECT_EQ(stored().matches(1).reason(), v1::END_REASON_ABORTED);
  EXPECT_EQ(ada->match_id(), stored().match_ids(2));
  EXPECT_EQ(ada->seat(), Seat::second);
  EXPECT_THAT(stored().wins(), ElementsAre(1, 0));
}

TEST_F(Series, WaitsForAHouseBotToBeFreeWithoutChargingThePlayer) {
  settings.core.max_house_matches = 1;
  FakePlayer& player = with_status();
  player.say("{seek: {houseBotLevel: 1, firstTo: 2}}");
  player.say("{ready: {}}");
  wait(3s);
  player.say("{resign: {}}");
  FakePlayer& other = greeted();
  other.say(
      "{seek: {houseBotLevel: 1, rules: {mode: 'MODE_RACE', idleLimitMs: 600000, boardSize: 8}}}");
  other.say("{ready: {}}");
  wait(90s);
  EXPECT_EQ(player.status().series().match_ids_size(), 1);
  other.say("{resign: {}}");
  wait(1s);
  EXPECT_NE(player.status().match_id(), "");
}

TEST_F(Series, IsFollowedToItsEndAndAfterIt) {
  begin(2);
  const std::string follow = "{follow: {seriesId: '" + id + "'}}";
  FakePlayer& fan = with_status();
  fan.say(follow);
  lose(bob);
  wait_for_the_next_match();
  EXPECT_EQ(fan.status().followed().match_ids(1), ada->match_id());
  lose(bob);
  EXPECT_TRUE(fan.status().followed().finished());

  restart();
  FakePlayer& late = with_status();
  EXPECT_EQ(late.ask(follow), "status");
  EXPECT_THAT(late.status().followed().wins(), ElementsAre(2, 0));
  EXPECT_EQ(late.ask("{follow: {seriesId: 'none'}}"), "error:NOT_FOUND");
}

using ClusterSeries = WithSeries<FakeCluster>;

TEST_F(ClusterSeries, GoesOnWhenTheLobbyDiesBetweenTwoMatches) {
  FakePlayer& host = at(1).with_status();
  begin(host, at(2).with_status(), 2);
  FakePlayer& fan = at(2).with_status();
  fan.say("{follow: {seriesId: '" + id + "'}}");
  lose(bob);
  nodes[0].reset();
  wait(12s);
  EXPECT_EQ(ada->seat(), Seat::second);
  lose(bob);
  EXPECT_EQ(fan.status().followed().end(), v1::SERIES_END_WON);
  EXPECT_EQ(store.matches.size(), 2);
}

TEST_F(ClusterSeries, TellsOfAMatchThatEndedWhileTheLobbyMovedBeforeItTellsOfTheNext) {
  settings.core.countdown = {};
  for (auto& node : nodes) node.emplace(timeline, store, settings, &bus);
  wait(10s);
  FakePlayer& host = guest_at(1);
  begin(host, guest_at(2), 2);
  start_match();
  nodes[0].reset();
  bob->say("{resign: {}}");
  wait(6s);
  EXPECT_EQ(ada->news(), "match_ended:RESIGNED match_found");
  lose(bob);
  EXPECT_TRUE(stored().finished());
}

}  // namespace
}  // namespace tilebout::testing
