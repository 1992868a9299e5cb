// Creating and managing a tournament, and the operator's orders.
#include <google/protobuf/util/time_util.h>

#include "tests/tournament/fixture.hpp"

namespace tilebout::testing {
namespace {

class Hosting : public TournamentTest {
 protected:
  // For a test that has created one and has not waited since.
  std::string starting_in(std::chrono::seconds time) {
    using google::protobuf::util::TimeUtil;
    const auto start = TimeUtil::SecondsToTimestamp(view().created_at().seconds() + time.count());
    return "startsAt: '" + TimeUtil::ToString(start) + "'";
  }

  void revoke(int entrant) {
    store.revocations.push_back({std::ssize(store.revocations) + 1, PlayerId{entrant + 2}});
    wait(2s);
  }
};

TEST_F(Hosting, TheSameKeyGivesTheSameTournamentAlsoAfterItsEnd) {
  FakePlayer& ada = with_status("name: 'ada'");
  ada.say(creating("title: ' 杯 \U0001F3C6 <b>'"));
  id = ada.status().hosted(0).tournament_id();
  EXPECT_EQ(ada.ask(creating("title: 'Another'")), "tournament_created");
  EXPECT_EQ(view().settings().title(), "杯 \U0001F3C6 <b>");
  EXPECT_EQ(view().settings().format(), v1::TOURNAMENT_FORMAT_SWISS);
  ada.say(order("CANCEL"));
  wait(2min);
  EXPECT_EQ(ada.ask(creating("title: 'Another'")), "tournament_created");
  EXPECT_THAT(ada.status().hosted(), IsEmpty());
  EXPECT_EQ(store.tournament_rows.size(), 1);
}

TEST_F(Hosting, SettingsThatAreNotAllowedAreRefusedWithTheirCause) {
  create("SWISS");
  std::string wide;
  for (int i = 0; i < 80; ++i) wide += "\U0001F3C6";
  const std::string arena = "title: 'a', format: 'TOURNAMENT_FORMAT_ARENA', ";
  for (const auto& [asked, cause] : std::vector<std::pair<std::string, std::string>>{
           {"title: '  '", "1 to 80 characters"},
           {"title: 'a" + wide + "'", "1 to 80 characters"},
           {R"(title: 'a\nb')", "one line"},
           {R"(title: 'a\u001b[2J')", "control"},
           {R"(title: 'a\u202eb')", "control"},
           {R"(title: '\u200b')", "invisible U+200B"},
           {"title: 'a', format: 9", "the formats are"},
           {"title: 'a', eligibility: 9", "people, bots or all"},
           {"title: 'a', rounds: 21", "1 to 20 rounds"},
           {"title: 'a', firstTo: 8", "from 1 to 7"},
           {"title: 'a', durationMs: 5000", "only an arena"},
           {"title: 'a', rules: {boardSize: 99}", "board"},
           {"title: 'a', rated: true", "people or for bots"},
           {"title: 'a', rated: true, eligibility: 1, rules: {boardSize: 5}", "standard rules"},
           {"title: 'a', " + starting_in(-2s), "has passed"},
           {"title: 'a', " + starting_in(std::chrono::days{30} + 2s), "30 days"},
           {arena + "rounds: 3", "only a Swiss"},
           {arena + "firstTo: 2", "no series"},
           {arena + "durationMs: 999", "a second to 12 hours"},
           {arena + "durationMs: 43200001", "a second to 12 hours"},
           {"title: '" + wide + "', rounds: 20, firstTo: 7", "granted"}}) {
    EXPECT_THAT(refusal_of(*host, creating(asked)), HasSubstr(cause)) << asked;
  }
  EXPECT_THAT(refusal_of(with_status(), creating("title: 'a'")), HasSubstr("needs a name"));
  EXPECT_THAT(refusal_of(*host, "{createTournament: {key: 'short'}}"), HasSubstr("16 to 128"));
}

TEST_F(Hosting, OnlyTheHostManagesAndOnlyWhatTheStateAllows) {
  create("SWISS");
  enter(2);
  for (const char* action : {"START", "HOLD", "RESUME", "FINISH", "CANCEL", "REMOVE"}) {
    EXPECT_THAT(refusal_of(*p[0], order(action, "entrant: 1")),
                HasSubstr("only this tournament's host"));
  }
  EXPECT_EQ(refusal_of(*host, order("START")), "a Swiss needs at least 3 entrants, and this has 2");
  EXPECT_THAT(refusal_of(*host, order("HOLD")), HasSubstr("not started"));
  EXPECT_THAT(refusal_of(*host, order("REMOVE")), HasSubstr("no such entrant"));
  EXPECT_THAT(refusal_of(*host, order("REMOVE", "entrant: 2")), HasSubstr("no such entrant"));
  EXPECT_THAT(refusal_of(*host, order("UNSPECIFIED")), HasSubstr("needs an action"));
  id = "NOSUCHID";
  EXPECT_EQ(host->ask(order("START")), "error:NOT_FOUND");
}

TEST_F(Hosting, AHostsConnectionReplacesNoOtherCannotPlayAndEndsWithTheToken) {
  create("KNOCKOUT");
  FakePlayer& playing = with_status("token: '" + host->token() + "'");
  playing.say(about("enter"));
  EXPECT_EQ(host->last("welcome").welcome().player().guest(), false);
  EXPECT_THAT(refusal_of(*host, "{seek: {}}"), HasSubstr("cannot play"));
  EXPECT_THAT(refusal_of(*host, about("enter")), HasSubstr("cannot play"));
  enter(1);
  manage("START");
  EXPECT_EQ(playing.match_id(), p[0]->match_id());
  EXPECT_EQ(host->status().hosted(0).state(), v1::TOURNAMENT_STATE_RUNNING);
  EXPECT_EQ(host->status().entries(0).next(), Entry::NEXT_RESULT)
      << "it shows the player's entries";
  revoke(-1);
  EXPECT_TRUE(host->closed && playing.closed);
  EXPECT_EQ(stranger().ask("{hello: {asHost: true}}"), "error:NOT_ALLOWED");
}

TEST_F(Hosting, ItStartsAtItsTimeWithNoHostOrIsCancelledIfTooFewHaveCome) {
  create("SWISS");
  const std::string in_an_hour = starting_in(1h);
  create("SWISS", in_an_hour);
  const std::string deserted = id;
  create("KNOCKOUT", in_an_hour);
  enter(2);
  host->hang_up();
  EXPECT_GT(entry(0).in_ms(), 3'598'000);
  wait(1h - 2s);
  EXPECT_EQ(entry(0).next(), Entry::NEXT_START);
  wait(2s);
  EXPECT_TRUE(is_playing(0));
  id = deserted;
  EXPECT_EQ(view().end(), v1::TOURNAMENT_END_TOO_FEW);
}

TEST_F(Hosting, OneThatIsNotStartedIsKeptForSevenDays) {
  create("SWISS");
  crash();
  wait(std::chrono::days{7} - 1min);
  restart();
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_OPEN);
  wait(1min);
  EXPECT_EQ(view().end(), v1::TOURNAMENT_END_EXPIRED);
}

TEST_F(Hosting, AHoldKeepsTheNextRoundBackForUpToAnHour) {
  begin("SWISS", 4);
  manage("HOLD");
  play_round();
  EXPECT_EQ(entry(0).next(), Entry::NEXT_HOST);
  manage("RESUME");
  EXPECT_EQ(view().round(), 2);
  manage("HOLD");
  play_round();
  wait(59min);
  EXPECT_TRUE(view().held());
  wait(1min);
  manage("HOLD");
  play_round();
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_FINISHED) << "there was no round left to hold";
}

TEST_F(Hosting, AHoldStopsTheMinuteOfAPairingThatHasNotBegun) {
  create("KNOCKOUT");
  enter(2);
  p[1]->hang_up();
  manage("START");
  wait(50s);
  manage("HOLD");
  wait(10min);
  manage("RESUME");
  wait(59s);
  come_back(1);
  EXPECT_TRUE(is_playing(1));
}

TEST_F(Hosting, AHoldIsABreakInWhichAnyoneMayLeaveAndReturn) {
  settings.core.countdown = 3s;
  begin("ROUND_ROBIN", 4);
  for (int round = 1; round <= 2; ++round) {
    manage("HOLD");
    play_round();  // The first time, its pairings have not begun.
    for (FakePlayer* player : p) player->say(about("leave"));
    wait(10min);
    EXPECT_EQ(entry(0).next(), Entry::NEXT_RETURN);
    for (FakePlayer* player : p) player->say(about("enter"));
    manage("RESUME");
  }
  play_out();
  EXPECT_EQ(table(), "1 p0 3, 2 p1 2, 3 p2 1, 4 p3 0");
}

TEST_F(Hosting, AHoldThatEndsBeforeItIsStoredLeavesNoPairingAsleep) {
  settings.core.countdown = 3s;
  begin("KNOCKOUT", 2);
  store.refuses_tournaments = true;
  for (const char* action : {"RESUME", "HOLD", "RESUME"}) {
    with_status("asHost: true, token: '" + host->token() + "'").say(order(action));
    wait(4s);
  }
  store.refuses_tournaments = false;
  wait(2s);
  EXPECT_TRUE(is_playing(0));
}

TEST_F(Hosting, OneWhoIsRemovedForfeitsComesLastAndCannotReturn) {
  begin("ROUND_ROBIN", 4, "rated: true, eligibility: 1, rules: {}");
  play_round();
  EXPECT_EQ(p[0]->result().rating_changes_size(), 2);
  start_match_of(0);
  manage("REMOVE", "entrant: 0");
  EXPECT_EQ(p[0]->result().reason(), v1::END_REASON_ABORTED) << "a host cannot take rating points";
  EXPECT_EQ(entry(0).next(), Entry::NEXT_NOTHING);
  EXPECT_EQ(refusal_of(*p[0], about("enter")), "you were removed from this tournament");
  play_out();
  EXPECT_EQ(standing(0).points(), 1);
  EXPECT_EQ(standing(0).rank(), 4);
}

TEST_F(Hosting, OneWhoIsRemovedBeforeTheStartIsInNoStandings) {
  create("KNOCKOUT");
  enter(3);
  manage("REMOVE", "entrant: 1");
  EXPECT_THAT(refusal_of(*p[1], about("enter")), HasSubstr("removed"));
  manage("START");
  win(2);
  EXPECT_EQ(table(), "1 p2 1, 2 p0 0");
}

TEST_F(Hosting, FinishingEarlyLetsRunningMatchesCountAndOpensNoOther) {
  begin("ROUND_ROBIN", 4, "firstTo: 3");
  manage("FINISH");
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_RUNNING);
  play_round();
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_FINISHED);
  EXPECT_EQ(standing(0).points(), 1);
  EXPECT_EQ(store.matches.size(), 2);
  manage("FINISH");
  EXPECT_EQ(refusal_of(*host, order("CANCEL")), "this tournament is over");
}

TEST_F(Hosting, CancellingAbortsItsMatchesAndFreesItsPlayers) {
  begin("SWISS", 4);
  start_match_of(0);
  manage("CANCEL");
  EXPECT_EQ(p[0]->result().reason(), v1::END_REASON_ABORTED);
  EXPECT_EQ(entry(0).state(), v1::TOURNAMENT_STATE_CANCELLED);
  EXPECT_EQ(pairings().at(0).state(), v1::PAIRING_STATE_VOID);
  EXPECT_THAT(p[0]->ask("{seek: {}}"), HasSubstr("waiting"));
  wait(2min);
  EXPECT_EQ(refusal_of(*p[1], about("enter")), "this tournament was cancelled");
  p[1]->say(about("follow"));
  EXPECT_EQ(p[1]->last("tournament").tournament().end(), v1::TOURNAMENT_END_HOST);
}

TEST_F(Hosting, ABannedOrDeletedPlayerIsRemovedAndANewTokenChangesNothing) {
  begin("ROUND_ROBIN", 6);
  host->say(about("follow"));
  store.players.at(1).account.banned = true;
  store.players.at(2) = {};
  for (const int entrant : {0, 1, 2}) revoke(entrant);
  EXPECT_EQ(standing(0).state(), v1::ENTRANT_STATE_REMOVED);
  EXPECT_EQ(standing(2).state(), v1::ENTRANT_STATE_ACTIVE);
  const std::string shown = wire::to_json(host->last("tournament"));
  EXPECT_THAT(shown, HasSubstr("Deleted player"));
  EXPECT_THAT(shown, Not(HasSubstr(R"("p1")")));
}

TEST_F(Hosting, AnUnlistedOnesIdIsInNoOtherAnswerUntilItIsFinished) {
  begin("KNOCKOUT", 2, "unlisted: true, firstTo: 1");
  for (const char* target : {"tournaments", "live", "players/p0", "tournaments?player=p0"}) {
    EXPECT_THAT(get(target).body, Not(HasSubstr(id))) << target;
  }
  win(0);
  EXPECT_THAT(get("players/p0").body, HasSubstr(id));
  EXPECT_THAT(get("tournaments").body, Not(HasSubstr(id)));
}

}  // namespace
}  // namespace tilebout::testing
