// `tilebout bot --tournament` in each format, and while things go wrong.

#include "client/core/tournament_wording.hpp"
#include "tests/end_to_end/hosting.hpp"
#include "tests/end_to_end/stand_in.hpp"

namespace tilebout::testing {
namespace {

class TournamentBots : public Hosting {
 protected:
  void enter_and_start(std::uint32_t count) {
    while (bots.size() < count) bots.emplace_back(bot("bot" + std::to_string(bots.size())));
    await_entrants(count);
    order("start");
  }

  // Each bot has exited 0, and has named each of its matches and its points.
  void expect_all_reported() {
    for (Process& one : bots) ASSERT_EQ(one.wait(), 0) << one.err();
    await_finish();
    for (std::size_t i = 0; i < bots.size(); ++i) {
      const v1::Standing row = row_of("bot" + std::to_string(i));
      EXPECT_THAT(bots[i].out(), HasSubstr("with " + client::counted(row.points(), "point")));
      const std::string route =
          "/api/v1/tournaments/" + id + "/pairings?entrant=" + std::to_string(row.entrant());
      const auto own = parsed<v1::Pairings>(get(port, route).body);
      EXPECT_THAT(own.pairings(), Not(IsEmpty()));
      for (const v1::Pairing& pairing : own.pairings()) {
        if (pairing.state() != v1::PAIRING_STATE_PLAYED) continue;
        EXPECT_THAT(bots[i].out(), HasSubstr(*pairing.match_ids().rbegin()));
      }
    }
  }

  [[nodiscard]] std::string all_output() const {
    std::string all;
    for (const Process& one : bots) all += one.out();
    return all;
  }

  std::deque<Process> bots;
};

TEST_F(TournamentBots, PlayAnArenaUntilItsTimeIsOver) {
  start();
  create("arena", "bots", quick_races() + Words{"--minutes", "0.05"});
  enter_and_start(4);
  expect_all_reported();
  EXPECT_GT(tournament().standings(0).points(), 0);
}

TEST_F(TournamentBots, PlayASwissWithByesAndAProgram) {
  start();
  create("swiss", "bots", quick_races() + Words{"--rounds", "3"});
  bots.emplace_back(bot("bot0", {"--decision-ms", "30000", "--exec",
                                 "python3 '" + in_source("client/examples/corner_bot.py") + "'"}));
  enter_and_start(5);
  expect_all_reported();
  for (const std::string round : {"1", "2", "3"}) {
    EXPECT_THAT(all_output(), ::testing::ContainsRegex("Round " + round + ", bot.: a bye"));
  }
  EXPECT_THAT(shown(), ::testing::AllOf(HasSubstr("Buchholz  "), HasSubstr("Round 3")));
}

TEST_F(TournamentBots, PlayARoundRobinOfSeries) {
  start();
  create("round-robin", "bots", quick_races() + Words{"--first-to", "2"});
  enter_and_start(3);
  expect_all_reported();
  EXPECT_THAT(bots[0].out(),
              ::testing::AllOf(HasSubstr("first to 2. Verified"), HasSubstr("bot0: sits out."),
                               ::testing::ContainsRegex("Round ., bot. - bot.: ")));
}

TEST_F(TournamentBots, PlayAKnockoutThatIsThenShownAndListed) {
  start();
  create("knockout", "bots", quick_races());
  enter_and_start(5);
  expect_all_reported();
  const std::string winner = tournament().standings(0).player().name();
  const std::string final_match = shown({"--round", "3"});
  EXPECT_THAT(final_match, ::testing::ContainsRegex("Final +bot. - bot. +" + winner + " wins"));
  EXPECT_THAT(shown({"--player", winner}), HasSubstr("Semi-finals"));
  EXPECT_THAT(must_run(tilebout({"verify", final_match.substr(final_match.size() - 17, 16)})),
              HasSubstr("in tournament round 3"));
  EXPECT_THAT(must_run(tilebout({"tournament", "list", "--player", winner})),
              HasSubstr("1st of 5 with 3 points  Friday cup"));
  EXPECT_EQ(shown({"--format", "csv"}),
            get(port, "/api/v1/tournaments/" + id + "?format=csv").body);
  EXPECT_THAT(error_of({"bot", "--tournament", id}), HasSubstr("is over"));
  EXPECT_THAT(error_of({"bot", "--tournament", id, "--name", winner}), HasSubstr("is over"));
}

TEST_F(TournamentBots, GoOnThroughAKillOfTheServer) {
  start({"--move-interval-ms", "25"});
  create("round-robin", "bots", {"--mode", "race", "--target", "32"});
  enter_and_start(4);
  bots[0].line_after("Verified");
  kill();
  restart();
  expect_all_reported();
  EXPECT_THAT(bots[0].err(), HasSubstr("reconnected"));
  const v1::Tournament end = tournament();
  for (const v1::Standing& row : end.standings()) {
    EXPECT_EQ(row.wins() + row.draws() + row.losses(), 3);
  }
  EXPECT_THAT(shown(), Not(HasSubstr("forfeit")));
}

TEST_F(TournamentBots, ReportAnEndThatCameWhileTheyWereAway) {
  start();
  create("knockout", "all", slow_duels());
  RemotePlayer& bob = entered("bob");
  Process& away = bots.emplace_back(bot("bot0"));
  await_entrants(2);
  order("start");
  sit_down(bob);
  away.freeze();
  kill();
  restart();
  RemotePlayer& again = returned(bob);
  again.await("match_found");
  concede(again);
  await_finish();
  kill();
  restart();
  away.signal(SIGCONT);
  expect_all_reported();
  EXPECT_THAT(away.out(), ::testing::AllOf(HasSubstr("is over"), HasSubstr("1st of 2")));
}

TEST_F(TournamentBots, WithdrawWhenStoppedAndReturnWhenRunAgain) {
  start();
  create("arena", "all", slow_duels());
  RemotePlayer& bob = entered("bob");
  Process first{bot("robo")};
  order("start");
  sit_down(bob);
  first.signal(SIGINT);
  EXPECT_EQ(first.wait(), 0);
  EXPECT_THAT(first.out(), HasSubstr("You have withdrawn."));
  bob.await("match_ended:RESIGNED");
  EXPECT_EQ(row_of("robo").state(), v1::ENTRANT_STATE_WITHDRAWN);

  Process second{bot("robo")};
  sit_down(bob);
  order("remove", {"ROBO"});
  EXPECT_EQ(second.wait(), 0);
  EXPECT_THAT(second.out(), HasSubstr("You have been removed."));
  EXPECT_THAT(error_of({"bot", "--tournament", id, "--name", "robo"}), HasSubstr("removed"));
}

TEST_F(TournamentBots, WithdrawWithAProgramThatNeverMoves) {
  start();
  create("arena", "bots", slow_duels());
  Process sound{bot("sound")};
  order("start");
  EXPECT_THAT(error_of({"bot", "--tournament", id, "--name", "broken", "--exec", "exit 1"}),
              HasSubstr("forfeited 3 matches"));
  EXPECT_EQ(row_of("broken").state(), v1::ENTRANT_STATE_WITHDRAWN);
  order("cancel");
  EXPECT_EQ(sound.wait(), 0);
  EXPECT_THAT(sound.out(), HasSubstr("cancelled"));
}

// A real server would take a minute to call it a no-show.
TEST_F(TournamentBots, EnterAgainAfterANoShow) {
  const auto status = [](int answered, const std::string& fields) {
    return "{status: {answered: " + std::to_string(answered) +
           ", entries: [{tournamentId: 'A', entrants: 3, " + fields + "}]}}";
  };
  const StandIn scripted{StandIn::reciting(
      {"{welcome: {player: {name: 'ada'}, statusFollows: true}}, {status: {}}", "",
       status(1, "state: 2, next: 'NEXT_RETURN', standing: {state: 'ENTRANT_STATE_NO_SHOW'}"),
       status(2, "state: 3, next: 'NEXT_NOTHING', standing: {rank: 2, state: 1}")})};
  const Ran ran = run(tilebout({"bot", "--server", scripted.address, "--tournament", "a"}));
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.err, HasSubstr("enters again"));
  EXPECT_THAT(ran.out, HasSubstr("2nd of 3 with 0 points:"));
}

}  // namespace
}  // namespace tilebout::testing
