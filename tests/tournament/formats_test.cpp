// Each format's pairings, points and ties, through the real lobby.
#include "server/core/organisers/tournament/settings.hpp"
#include "tests/tournament/fixture.hpp"

namespace tilebout::testing {
namespace {

using Arena = TournamentTest;
using Swiss = TournamentTest;
using RoundRobin = TournamentTest;
using Knockout = TournamentTest;

TEST_F(Arena, DoublesAfterTwoWinsRunningUpToTheFirstMatchThatIsNotWon) {
  begin("ARENA", 2);
  for (int i = 0; i < 3; ++i) win(0, 10);
  EXPECT_EQ(table(), "1 p0 8, 2 p1 0");
  EXPECT_EQ(standing(0).streak(), 3);
  EXPECT_EQ(p[0]->match().info().tournament().round(), 0);
  draw(0);
  EXPECT_EQ(table(), "1 p0 10, 2 p1 1");
  win(0, 10);
  EXPECT_EQ(table(), "1 p0 12, 2 p1 1");
  EXPECT_THAT(pairings().at(2).points(), ::testing::UnorderedElementsAre(4, 0));
}

TEST_F(Arena, AWinInUnderTenMovesNeitherAddsToAStreakNorEndsIt) {
  begin("ARENA", 2);
  for (const int moves : {9, 9, 10, 9, 10}) win(0, moves);
  EXPECT_EQ(table(), "1 p0 10, 2 p1 0");
  win(0);
  EXPECT_EQ(table(), "1 p0 14, 2 p1 0");
}

TEST_F(Arena, PairsTheTwoWhoArePresentAndIsNotStalledByThoseWhoAreNot) {
  create("ARENA");
  enter(5);
  p[0]->hang_up();
  p[2]->say("{seek: {houseBotLevel: 1}}");
  p[2]->say("{ready: {}}");
  manage("START");
  EXPECT_EQ(view().unfinished(), 1);
  const int waiting = !is_playing(1) ? 1 : !is_playing(3) ? 3 : 4;
  EXPECT_EQ(entry(waiting).next(), Entry::NEXT_OPPONENT);
  come_back(0);
  EXPECT_EQ(opponent_of(0), waiting);
  EXPECT_EQ(standing(2).state(), v1::ENTRANT_STATE_ACTIVE) << "being busy costs nothing";
}

TEST_F(Arena, RepeatsAnOpponentOnlyAfterFifteenSecondsWhileOthersAreActive) {
  begin("ARENA", 4);
  const int opponent = opponent_of(0);
  win(0);
  wait(14s);
  EXPECT_EQ(entry(0).next(), Entry::NEXT_OPPONENT);
  wait(1500ms);
  EXPECT_EQ(opponent_of(0), opponent);
}

TEST_F(Arena, LeavesTimeToReadAResultAndThenPairsAtOnce) {
  settings.core.countdown = 3s;
  begin("ARENA", 2);
  win(0);
  wait(5500ms);
  EXPECT_EQ(entry(0).next(), Entry::NEXT_OPPONENT);
  wait(600ms);
  EXPECT_TRUE(is_playing(0));
}

TEST_F(Arena, TakesEntrantsWhoComePauseAndReturnAtAnyTime) {
  begin("ARENA", 0);
  enter(2);
  settle();
  p[1]->say(about("leave"));
  win(1);
  wait(1min);
  EXPECT_EQ(table(), "1 p1 2, 2 p0 0") << "the running match counted, and no other opened";
  EXPECT_EQ(entry(1).next(), Entry::NEXT_RETURN);
  p[1]->say(about("enter"));
  settle();
  EXPECT_TRUE(is_playing(1));
}

TEST_F(Arena, ClosesAtItsTimeButFinishesOnlyWithItsLastResult) {
  begin("ARENA", 3, "durationMs: 2000");
  wait(2s);
  FakePlayer& late = with_status();
  EXPECT_EQ(refusal_of(late, about("enter")), "this tournament is over");
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_RUNNING);
  EXPECT_FALSE(view().open_to_entry());
  const int player = is_playing(0) ? 0 : 1;
  const int loser = opponent_of(player);
  const int idle = 3 - player - loser;
  EXPECT_EQ(entry(idle).next(), Entry::NEXT_NOTHING);
  win(player);
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_FINISHED);
  EXPECT_EQ(standing(player).points(), 2);
  EXPECT_EQ(standing(idle).rank(), 2) << "fewer matches break the tie";
  EXPECT_EQ(standing(loser).rank(), 3);
}

TEST_F(Arena, StopsPairingAtItsLimit) {
  begin("ARENA", 2);
  manage("HOLD");
  win(0);
  crash();
  server::StoredTournament& rows = store.tournament_rows.at(0);
  rows.row.clear_held_until();
  rows.pairings.resize(server::tournament::limits::pairings - 1, rows.pairings.at(0));
  all_come_back();
  wait(3s);
  win(0);
  wait(3s);
  EXPECT_EQ(view().end(), v1::TOURNAMENT_END_LIMIT);
  EXPECT_EQ(standing(0).wins(), 50'000);
}

TEST_F(Swiss, GivesEightPlayersAllOfSevenRoundsWithNoRepeat) {
  begin("SWISS", 8, "rounds: 7");
  play_out();
  std::set<std::set<std::uint32_t>> met;
  for (const v1::Pairing& one : pairings())
    met.insert({one.entrants().begin(), one.entrants().end()});
  EXPECT_EQ(met.size(), 28);
  EXPECT_EQ(table(), "1 p0 7, 2 p1 6, 3 p2 5, 4 p3 4, 5 p4 3, 6 p5 2, 7 p6 1, 8 p7 0");
  EXPECT_EQ(view().end(), v1::TOURNAMENT_END_PLAYED_OUT);
}

TEST_F(Swiss, BreaksTiesByBuchholzAndThenSonnebornBerger) {
  begin("SWISS", 4, "rounds: 3");
  // p0 and p1 get two points each, and p0 has beaten p1.
  const std::set<std::pair<int, int>> wins{{0, 1}, {0, 2}, {3, 0}, {1, 2}, {1, 3}, {2, 3}};
  for (int round = 0; round < 3; ++round) {
    std::vector<int> winners;
    for (int one = 0; one < 4; ++one) {
      if (wins.contains({one, opponent_of(one)})) winners.push_back(one);
    }
    for (const int winner : winners) win(winner);
  }
  EXPECT_EQ(table(), "1 p0 2, 2 p1 2, 3 p3 1, 4 p2 1");
  EXPECT_EQ(standing(0).buchholz(), 4);
  EXPECT_EQ(standing(0).sonneborn_berger(), 3);
  EXPECT_EQ(standing(1).sonneborn_berger(), 2);
}

TEST_F(Swiss, RanksAHarderDrawAboveAnEasierOne) {
  begin("SWISS", 12, "rounds: 3");
  play_out();
  const v1::Tournament end = view();
  const auto key = [&](int row) {
    return std::pair{end.standings(row).points(), end.standings(row).buchholz()};
  };
  int ties_broken = 0;
  for (int i = 1; i < 12; ++i) {
    EXPECT_GE(key(i - 1), key(i));
    if (key(i - 1).first != key(i).first || key(i - 1) == key(i)) continue;
    ++ties_broken;
    EXPECT_LT(end.standings(i - 1).rank(), end.standings(i).rank());
  }
  EXPECT_GT(ties_broken, 0);
}

TEST_F(Swiss, GivesEachByeToSomebodyNewWhoeverLeavesAndReturns) {
  begin("SWISS", 5, "rounds: 5");
  for (int round = 1; round <= 5; ++round) {
    for (int one = 0; one < 5; ++one) {
      if (!entry(one).bye()) continue;
      p[one]->say(about("leave"));
      p[one]->say(about("enter"));
    }
    play_round();
  }
  std::multiset<std::uint32_t> byes;
  for (const v1::Pairing& one : pairings()) {
    if (one.players_size() == 1) byes.insert(one.entrants(0));
  }
  EXPECT_THAT(byes, ElementsAre(0, 1, 2, 3, 4));
  EXPECT_EQ(table(), "1 p0 5, 2 p1 4, 3 p2 3, 4 p3 2, 5 p4 1");
}

TEST_F(Swiss, GivesALateEntrantHalfAPointOnceUntilHalfTheRoundsHaveBegun) {
  begin("SWISS", 4, "rounds: 4");
  enter(1);
  for (const char* request : {"leave", "enter", "leave"}) p[4]->say(about(request));
  play_round();
  EXPECT_EQ(standing(4).points(), 0.5) << "and nothing for the round that was missed";
  EXPECT_EQ(view().round(), 2);
  EXPECT_THAT(refusal_of(with_status(), about("enter")), HasSubstr("takes no more entrants"));
  EXPECT_EQ(refusal_of(*p[4], about("enter")), "granted");
}

TEST_F(Swiss, EndsEarlyOnlyWhenAllHaveMet) {
  begin("SWISS", 4, "rounds: 9");
  play_out();
  EXPECT_EQ(view().round(), 3);
  EXPECT_EQ(view().end(), v1::TOURNAMENT_END_NO_PAIRING);
}

TEST_F(Swiss, ChoosesItsRoundsToSuitTheField) {
  create("SWISS");
  for (const auto& [more, rounds] : {std::pair{3, 3}, {1, 3}, {4, 4}, {8, 5}}) {
    enter(more);
    EXPECT_EQ(view().rounds(), rounds) << p.size();
  }
}

TEST_F(Swiss, IsPairedOffTheLobbysStrandAndAgainIfSomebodyHasLeftMeanwhile) {
  create("SWISS");
  enter(4);
  server().computations_wait = true;
  manage("START");
  EXPECT_THAT(pairings(), IsEmpty());
  EXPECT_EQ(refusal_of(*p[0], about("leave")), "granted");
  server().computations_wait = false;
  wait(1s);
  EXPECT_THAT(pairings("entrant=0"), IsEmpty());
  EXPECT_EQ(pairings().size(), 2);
}

TEST_F(Swiss, IsPairedAtMostFourTimesHoweverOftenItIsHeldMeanwhile) {
  create("SWISS");
  enter(4);
  for (int i = 0; i < 4; ++i) {
    server().computations_wait = true;
    manage(i == 0 ? "START" : "RESUME");
    manage("HOLD");
    server().computations_wait = false;
    wait(1s);
  }
  EXPECT_EQ(pairings().size(), 2);
  EXPECT_THAT(store.matches, IsEmpty());
}

TEST_F(RoundRobin, HasEveryoneMeetOnceAndSittingOutEarnsNothing) {
  begin("ROUND_ROBIN", 5);
  play_out();
  EXPECT_EQ(table(), "1 p0 4, 2 p1 3, 3 p2 2, 4 p3 1, 5 p4 0");
  EXPECT_EQ(pairings().size(), 15);
  EXPECT_EQ(store.matches.size(), 10);
}

TEST_F(RoundRobin, LetsThoseWhoAreLevelShareARank) {
  begin("ROUND_ROBIN", 2);
  draw(0);
  EXPECT_EQ(table(), "1 p0 0.5, 1 p1 0.5");
}

TEST_F(RoundRobin, ScoresASeriesAsOneResultAndShowsItAsAnyOther) {
  begin("ROUND_ROBIN", 2, "firstTo: 2");
  const std::string series = p[0]->match().info().series().id();
  const Seat first_seat = p[0]->seat();
  FakePlayer& spectator = with_status();
  spectator.say("{follow: {seriesId: '" + series + "'}}");
  win(1);
  EXPECT_EQ(p[0]->seat(), other(first_seat));
  EXPECT_EQ(p[1]->status().series().wins(static_cast<int>(p[1]->status().side())), 1);
  EXPECT_EQ(spectator.status().followed().match_ids_size(), 2);
  win(0);
  win(0);
  EXPECT_EQ(table(), "1 p0 1, 2 p1 0");
  EXPECT_EQ(pairings().at(0).match_ids_size(), 3);
  const std::string stored = parsed<v1::Series>(get("series/" + series).body).SerializeAsString();
  EXPECT_EQ(p[0]->status().series().SerializeAsString(), stored);
  EXPECT_EQ(spectator.status().followed().SerializeAsString(), stored);
  EXPECT_TRUE(spectator.status().followed().finished());
  EXPECT_FALSE(p[0]->status().has_rematch());
}

TEST_F(Knockout, SeedsByRatingAndGivesTheByesToTheTop) {
  create("KNOCKOUT");
  enter(6);
  for (int i = 0; i < 6; ++i) {
    store.save_rating(PlayerId{i + 2}, Mode::race, {{1'000.0 + 100 * i}});
    p[i]->hang_up();
    come_back(i);
  }
  manage("START");
  EXPECT_EQ(standing(5).seed(), 1);
  EXPECT_TRUE(entry(5).bye() && entry(4).bye());
  EXPECT_EQ(opponent_of(0), 3);
  for (const int winner : {3, 2, 5, 4}) win(winner);
  EXPECT_EQ(opponent_of(5), 4);
  win(4);
  EXPECT_EQ(table(), "1 p4 3, 2 p5 2, 3 p3 1, 3 p2 1, 5 p1 0, 5 p0 0");
}

TEST_F(Knockout, StartsATieOnceBothAreKnownAndPlaysItUntilItHasAWinner) {
  begin("KNOCKOUT", 8);
  win(0);
  EXPECT_EQ(entry(7).next(), Entry::NEXT_NOTHING);
  EXPECT_EQ(entry(7).standing().state(), v1::ENTRANT_STATE_ELIMINATED);
  EXPECT_EQ(entry(0).next(), Entry::NEXT_ROUND);
  for (int i = 0; i < 4; ++i) draw(3);
  win(3);
  EXPECT_EQ(opponent_of(0), 3) << "while the other half has not played";
  EXPECT_EQ(pairings("round=1&entrant=3").at(0).match_ids_size(), 5);
}

TEST_F(Knockout, SendsTheBetterSeedThroughAfterTwentyOneDraws) {
  begin("KNOCKOUT", 2);
  for (int i = 0; i < 21; ++i) draw(0);
  EXPECT_EQ(table(), "1 p0 1, 2 p1 0");
}

TEST_F(Knockout, CompletesItsBracketPastADoubleForfeitAndAWinnerWhoLeaves) {
  create("KNOCKOUT");
  enter(8);
  for (const int absent : {0, 7}) p[absent]->hang_up();
  manage("START");
  for (const int winner : {1, 3}) win(winner);
  p[1]->say(about("leave"));
  EXPECT_THAT(refusal_of(*p[1], about("enter")), HasSubstr("no way back"));
  win(2);
  wait(1min);
  EXPECT_EQ(opponent_of(3), 2);
  win(3);
  EXPECT_EQ(table(), "1 p3 3, 2 p2 2, 3 p1 1, 4 p0 0, 4 p4 0, 4 p5 0, 4 p6 0, 4 p7 0");
  EXPECT_EQ(view().state(), v1::TOURNAMENT_STATE_FINISHED);
}

}  // namespace
}  // namespace tilebout::testing
