// Entrants who are away, busy or gone, and what each is told.
#include <span>

#include "tests/tournament/fixture.hpp"

namespace tilebout::testing {
namespace {

using Attendance = TournamentTest;

TEST_F(Attendance, AnEntrantAlwaysKnowsWhatComesNext) {
  settings.core.countdown = 3s;
  create("ROUND_ROBIN");
  enter(4);
  EXPECT_EQ(entry(0).next(), Entry::NEXT_START);
  EXPECT_EQ(entry(0).entrants(), 4);
  manage("START");
  EXPECT_EQ(entry(0).next(), Entry::NEXT_MATCH);
  EXPECT_EQ(entry(0).in_ms(), 6'000);
  wait(6s);
  EXPECT_EQ(p[0]->match().info().tournament().id(), id);
  EXPECT_EQ(p[0]->match().info().tournament().round(), 1);
  win(0);
  EXPECT_EQ(entry(0).next(), Entry::NEXT_ROUND);
  EXPECT_EQ(entry(0).unfinished(), 1);
  EXPECT_EQ(entry(0).standing().points(), 1);
  play_out();
  EXPECT_EQ(entry(0).next(), Entry::NEXT_NOTHING);
  EXPECT_EQ(entry(0).standing().rank(), 1);
  wait(1min);
  EXPECT_THAT(p[0]->status().entries(), IsEmpty());
  EXPECT_EQ(server().census(), server::Census{.players = 5});
}

TEST_F(Attendance, OneWhoIsAwayHasAMinute) {
  create("ROUND_ROBIN");
  enter(2);
  p[1]->hang_up();
  host->say(about("follow"));
  manage("START");
  EXPECT_EQ(entry(0).next(), Entry::NEXT_ARRIVAL);
  EXPECT_EQ(entry(0).in_ms(), 60'000);
  const v1::Pairing shown = host->last("tournament").tournament().current(0);
  EXPECT_EQ(shown.players(static_cast<int>(shown.awaited(0))).name(), "p1");
  wait(59s);
  come_back(1);
  EXPECT_TRUE(is_playing(1));
}

TEST_F(Attendance, ANoShowLosesIsWithdrawnAndMayComeBack) {
  create("ROUND_ROBIN");
  enter(4);
  p[0]->hang_up();
  manage("START");
  play_round();
  wait(1min);
  EXPECT_EQ(standing(0).state(), v1::ENTRANT_STATE_NO_SHOW);
  EXPECT_EQ(standing(0).losses(), 2) << "the second round did not wait for them";
  come_back(0);
  EXPECT_EQ(entry(0).next(), Entry::NEXT_RETURN);
  p[0]->say(about("enter"));
  play_out();
  EXPECT_EQ(standing(0).points(), 1);
}

TEST_F(Attendance, IfNeitherShowsBothLose) {
  create("SWISS", "rounds: 1");
  enter(4);
  for (FakePlayer* player : p) player->hang_up();
  manage("START");
  wait(1min);
  EXPECT_EQ(table(), "1 p0 0, 1 p1 0, 1 p2 0, 1 p3 0");
  EXPECT_THAT(pairings().at(0).points(), ElementsAre(0, 0));
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_FINISHED);
  EXPECT_THAT(store.matches, IsEmpty());
}

TEST_F(Attendance, OneWhoIsConnectedAndNeverReadyIsANoShowToo) {
  begin("KNOCKOUT", 2);
  wait(5s);
  p[1]->say("{ready: {}}");
  wait(1min);
  EXPECT_EQ(table(), "1 p1 1, 2 p0 0");
  EXPECT_EQ(standing(0).state(), v1::ENTRANT_STATE_NO_SHOW);
}

TEST_F(Attendance, TwoWhoKeepMissingEachOtherCannotBlockTheRound) {
  create("KNOCKOUT");
  enter(2);
  p[0]->hang_up();
  manage("START");
  for (int turn = 0; turn < 3; ++turn) {
    wait(40s);
    p[1 - turn % 2]->hang_up();
    come_back(turn % 2);
  }
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_FINISHED);
}

TEST_F(Attendance, OneWhoIsInAnotherMatchIsSeatedWhenItEnds) {
  create("KNOCKOUT");
  enter(2);
  p[0]->say("{seek: {houseBotLevel: 1}}");
  p[0]->say("{ready: {}}");
  manage("START");
  wait(10s);
  EXPECT_EQ(entry(0).next(), Entry::NEXT_ARRIVAL);
  p[0]->say("{resign: {}}");
  EXPECT_TRUE(p[0]->match().info().has_tournament());
}

TEST_F(Attendance, APairingEndsOtherWaitsAndTakesASpectatorToTheMatch) {
  settings.core.countdown = 3s;
  create("KNOCKOUT");
  enter(2);
  p[0]->say("{seek: {}}");
  p[1]->say("{watch: {matchId: '" + started().first.match_id() + "'}}");
  manage("START");
  EXPECT_FALSE(p[0]->status().has_seek());
  EXPECT_EQ(p[0]->ask("{seek: {}}"), "error:IN_MATCH");
  wait(6s);
  EXPECT_EQ(p[1]->match_id(), p[0]->match_id());
}

TEST_F(Attendance, TwoTournamentsSeatTheSamePlayersOneAfterTheOther) {
  begin("KNOCKOUT", 2, "firstTo: 2");
  const std::string first = id;
  create("KNOCKOUT");
  for (FakePlayer* player : p) player->say(about("enter"));
  manage("START");
  const std::string second = std::exchange(id, first);
  win(0);
  win(0);
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_FINISHED);
  id = second;
  win(1);
  EXPECT_EQ(table(), "1 p1 1, 2 p0 0");
}

TEST_F(Attendance, LeavingBeforeTheStartTakesTheEntryBack) {
  create("SWISS");
  enter(2);
  p[0]->say(about("leave"));
  EXPECT_THAT(p[0]->status().entries(), IsEmpty());
  EXPECT_EQ(table(), "1 p1 0");
  for (int i = 0; i < 2; ++i) p[0]->say(about("enter"));
  EXPECT_EQ(view().entrants(), 2);
}

TEST_F(Attendance, LeavingASeriesLosesThatPairingAlone) {
  begin("ROUND_ROBIN", 4, "firstTo: 3");
  win(0);
  p[0]->say(cancel("SERIES"));
  settle();
  EXPECT_EQ(pairings("entrant=0").at(0).state(), v1::PAIRING_STATE_FORFEIT);
  EXPECT_EQ(p[0]->status().series().end(), v1::SERIES_END_LEFT);
  EXPECT_EQ(entry(0).next(), Entry::NEXT_ROUND);
}

TEST_F(Attendance, AForfeitBetweenTwoMatchesIsNeverShownAsAMatchThatIsOn) {
  settings.core.countdown = 3s;
  begin("KNOCKOUT", 2, "firstTo: 2");
  wait(6s);
  win(0);
  const std::size_t heard_before = p[0]->all().size();
  manage("REMOVE", "entrant: 1");
  for (const v1::ServerMessage& message : std::span{p[0]->all()}.subspan(heard_before)) {
    EXPECT_NE(message.status().entries(0).next(), Entry::NEXT_RESULT);
  }
  EXPECT_EQ(entry(0).next(), Entry::NEXT_NOTHING);
}

TEST_F(Attendance, WhenEveryoneHasWithdrawnItFinishesAndNobodyIsPaired) {
  for (const char* format : {"SWISS", "ROUND_ROBIN", "KNOCKOUT", "ARENA"}) {
    create(format);
    enter(p.empty() ? 4 : 0);
    for (FakePlayer* player : p) player->say(about("enter"));
    manage("START");
    for (FakePlayer* player : p) player->say(about("leave"));
    play_round();
    wait(30min);
    EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_FINISHED) << format;
    EXPECT_EQ(pairings().size(), 2) << format;
  }
}

TEST_F(Attendance, AFieldThatAWithdrawalLeavesUnpairableWaitsOneMinuteForTheReturn) {
  begin("SWISS", 3, "rounds: 9");
  p[2]->say(about("leave"));
  play_round();
  wait(55s);
  p[2]->say(about("enter"));
  settle();
  EXPECT_EQ(view().round(), 2);
  play_round();
  for (const char* request : {"leave", "enter"}) p[0]->say(about(request));
  play_round();
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_RUNNING);
    for (const char* request : {"leave", "enter"}) p[0]->say(about(request));
    wait(31s);
  }
  EXPECT_EQ(view().end(), v1::TOURNAMENT_END_NO_PAIRING);
}

TEST_F(Attendance, AClientThatCannotPlayItsRulesIsRefusedOrCountsAsAway) {
  create("KNOCKOUT", "rules: {mode: 'MODE_BATTLE'}");
  EXPECT_THAT(refusal_of(with_status(), about("enter")), HasSubstr("version 2 of the rules"));
  enter(2);
  FakePlayer& of_the_first_release = returned(*p[0]);
  manage("START");
  EXPECT_EQ(of_the_first_release.news(), "welcome");
  come_back(0);
  EXPECT_EQ(p[0]->match().info().rules_version(), 2);
}

}  // namespace
}  // namespace tilebout::testing
