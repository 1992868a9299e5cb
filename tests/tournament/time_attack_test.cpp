// The time attack: its settings, its standings, and its end whatever happens meanwhile.
#include "server/core/storage/runs/run_transactions.hpp"
#include "tests/server/run_fixture.hpp"
#include "tests/tournament/fixture.hpp"

namespace tilebout::testing {
namespace {

template <class Base>
class WithTimeAttack : public WithTournament<Base> {
 protected:
  void announce(const std::string& more = "") {
    this->create("TIME_ATTACK", "rules: {}, durationMs: 600000, " + more);
  }

  void begin_with(int entrants, const std::string& more = "") {
    announce(more);
    this->enter(entrants);
    this->manage("START");
  }

  [[nodiscard]] std::string slot() const { return "tournamentId: '" + this->id + "'"; }

  // Begins a run and returns its id.
  std::string run_of(int entrant, int moves) {
    FakePlayer& player = *this->p.at(entrant);
    player.say(solo::open(slot()));
    this->wait(100ms);
    player.say(solo::start(player));
    this->wait(100ms);
    solo::play(*this, player, moves);
    return solo::id_of(player);
  }

  [[nodiscard]] std::uint32_t score_of(int entrant) const {
    return this->p.at(entrant)->last("run_delta").run_delta().score();
  }

  v1::RunEnd end_of(const std::string& run) {
    return this->store.runs().run(run).value().row.end();
  }

  void strike(const std::string& run) {
    this->store.begin();
    EXPECT_TRUE(server::run_transactions::strike(this->store.runs(), run));
    this->store.commit();
    this->wait(12s);
  }

  void expect_final(int entrant, const std::string& run) {
    EXPECT_EQ(this->view().state(), v1::TOURNAMENT_STATE_FINISHED);
    EXPECT_EQ(this->standing(entrant).run_id(), run);
    EXPECT_EQ(this->standing(entrant).points(), solo::verified(*this, run).score);
  }
};

using TimeAttack = WithTimeAttack<CoreTest>;

TEST_F(TimeAttack, RefusesWhatOnlyMatchesHave) {
  announce();
  EXPECT_EQ(view().settings().board(), "4x4");
  EXPECT_FALSE(view().settings().has_rules());
  const std::string attack = "title: 'a', format: 'TOURNAMENT_FORMAT_TIME_ATTACK', ";
  for (const auto& [asked, cause] : std::vector<std::pair<std::string, std::string>>{
           {attack + "rules: {mode: 'MODE_RACE'}", "no mode or other rules"},
           {attack + "rated: true, eligibility: 1", "cannot be rated"},
           {attack + "rounds: 3", "only a Swiss"},
           {attack + "firstTo: 2", "no series"},
           {attack + "durationMs: 999", "a second to 12 hours"},
           {attack + "board: '5x5'", "3x4"},
           {attack + "board: '3x3', targetTile: 2048", "one of 128, 256, 512, 1024"},
           {"title: 'a', board: '4x4'", "only a time attack"},
           {"title: 'a', targetTile: 512", "only a time attack"},
           {attack + "board: '3X3', targetTile: 128", "granted"}}) {
    EXPECT_THAT(refusal_of(*host, creating(asked)), HasSubstr(cause)) << asked;
  }
  manage("START");
  EXPECT_THAT(refusal_of(*host, order("HOLD")), HasSubstr("no pairings to hold"));
  wait(11min);
  EXPECT_EQ(view().end(), v1::TOURNAMENT_END_TOO_FEW);
}

TEST_F(TimeAttack, CountsEachEntrantsBestRunWhileItIsPlayedAndAtTheEnd) {
  begin_with(0);
  enter(3);
  settle();
  EXPECT_EQ(entry(0).next(), Entry::NEXT_RUNS);
  EXPECT_NEAR(entry(0).in_ms(), 600'000, 1'000);
  p[1]->say(about("follow"));
  const std::string best = run_of(0, 30);
  const std::uint32_t score = score_of(0);
  wait(4s);
  EXPECT_EQ(entry(0).standing().points(), score);
  EXPECT_EQ(p[1]->last("tournament").tournament().standings(0).run_id(), best);

  const std::string last = run_of(0, 1);
  wait(10min);
  expect_final(0, best);
  EXPECT_EQ(end_of(last), v1::RUN_END_TIME);
  const std::string points = std::to_string(score);
  EXPECT_EQ(table(), "1 p0 " + points + ", 2 p1 0, 2 p2 0");
  EXPECT_THAT(get("tournaments/" + id + "?format=csv").body,
              ::testing::AllOf(HasSubstr("Rank,Name,Score,Runs,Best run,Status\r\n1,"),
                               HasSubstr("," + points + ",2,"), HasSubstr(",0,0,,active\r\n")));
  const v1::Standing winner =
      parsed<v1::Tournaments>(get("tournaments").body).tournaments(0).standings(0);
  EXPECT_EQ(winner.points(), score);
  EXPECT_EQ(winner.run_id(), best);
}

TEST_F(TimeAttack, WithATargetRanksByTimeAndThenByScore) {
  begin_with(3, "board: '2x4', targetTile: 64");
  const auto make_the_target = [&](int entrant, Duration dawdle) {
    std::string run;
    do {
      run = run_of(entrant, 1);
      wait(dawdle);
      while (!is_locked(solo::board_of(*p[entrant])) &&
             solo::board_of(*p[entrant]).largest_tile() < 64) {
        solo::play(*this, *p[entrant], 1);
      }
    } while (solo::board_of(*p[entrant]).largest_tile() < 64);
    return run;
  };
  make_the_target(0, 5s);
  solo::play(*this, *p[0]);
  const std::string fastest = make_the_target(1, {});
  run_of(2, 12);
  manage("FINISH");
  wait(4s);
  expect_final(1, fastest);
  EXPECT_EQ(standing(1).time_ms(), solo::verified(*this, fastest).splits.at(0).at.count());
  EXPECT_EQ((std::array{standing(1).rank(), standing(0).rank(), standing(2).rank()}),
            (std::array{1U, 2U, 3U}));
  EXPECT_FALSE(standing(2).has_time_ms());
  EXPECT_EQ(standing(2).points(), score_of(2));
}

TEST_F(TimeAttack, EndsAndCountsTheOpenRunsOfAllWhoHaveGone) {
  constexpr int entrants = 60;
  begin_with(entrants);
  std::vector<std::string> runs;
  for (int entrant = 0; entrant < entrants; ++entrant) {
    runs.push_back(run_of(entrant, 10));
    p[entrant]->hang_up();
  }
  wait(10min);
  for (int entrant = 0; entrant < entrants; ++entrant) {
    expect_final(entrant, runs[entrant]);
    EXPECT_EQ(standing(entrant).runs(), 1);
  }
}

TEST_F(TimeAttack, LeavingIsAPauseAndEntrantsAreFreeForTheQueue) {
  begin_with(2);
  const std::string run = run_of(0, 10);
  p[0]->say(about("leave"));
  wait(4s);
  EXPECT_EQ(entry(0).next(), Entry::NEXT_RETURN);
  EXPECT_EQ(end_of(run), v1::RUN_END_TIME);
  EXPECT_EQ(standing(0).run_id(), run);
  EXPECT_THAT(refusal_of(*p[0], solo::open(slot())), HasSubstr("not in"));
  p[0]->say(about("enter"));
  EXPECT_NE(run_of(0, 1), run);
  paired(*p[0], *p[1]);
  EXPECT_FALSE(p[1]->status().match_id().empty());
}

TEST_F(TimeAttack, AStruckRunLeavesTheStandings) {
  begin_with(1);
  const std::string honest = run_of(0, 1);
  const std::string struck = run_of(0, 30);
  wait(4s);
  EXPECT_EQ(standing(0).run_id(), struck);
  strike(struck);
  EXPECT_EQ(standing(0).run_id(), honest);
  strike(honest);
  EXPECT_FALSE(standing(0).has_run_id());
  EXPECT_EQ(standing(0).points(), 0);
}

TEST_F(TimeAttack, SoDoesThatOfAGuestWhoHasTakenANameSince) {
  begin_with(0);
  FakePlayer& guest = *p.emplace_back(&with_status());
  guest.say(about("enter"));
  const std::string run = run_of(0, 10);
  guest.say("{giveUpRun: {}}");
  with_status("name: 'ada', guestToken: '" + guest.token() + "'");
  wait(15s);
  EXPECT_EQ(store.runs().run(run).value().row.info().player().name(), "ada");
  EXPECT_EQ(view().standings(0).run_id(), run);
  strike(run);
  EXPECT_FALSE(view().standings(0).has_run_id());
}

TEST_F(TimeAttack, WaitsOutAnOutageAtItsEnd) {
  begin_with(1);
  wait(599s);
  const std::string run = run_of(0, 10);
  store.broken = true;
  wait(5min);
  EXPECT_EQ(entry(0).state(), v1::TOURNAMENT_STATE_RUNNING);
  store.broken = false;
  wait(15s);
  expect_final(0, run);
  EXPECT_EQ(standing(0).points(), score_of(0));
}

// The disk breaks after that many commits, and the server dies soon after.
TEST_F(TimeAttack, ACrashAtAnyCommitOfItsEndLeavesNoRunOpenOrUncounted) {
  for (const std::string action : {"FINISH", "CANCEL"}) {
    bool crashed = true;
    for (int fatal = 0; crashed; ++fatal) {
      SCOPED_TRACE(action + " at commit " + std::to_string(fatal));
      wait(2min);
      announce();
      if (p.empty()) enter(2);
      for (FakePlayer* player : p) player->say(about("enter"));
      manage("START");
      const std::array runs{run_of(0, 12), run_of(1, 12)};
      const std::array scores{score_of(0), score_of(1)};
      p[0]->hang_up();
      store.commits_left = fatal;
      host->say(order(action));
      wait(5s);
      crashed = store.broken;
      crash();
      store.commits_left.reset();
      store.broken = false;
      all_come_back();
      host = &with_status("asHost: true, token: '" + host->token() + "'");
      if (view().end() == v1::TOURNAMENT_END_UNSPECIFIED) manage(action);
      wait(5s);
      for (const int entrant : {0, 1}) {
        EXPECT_EQ(solo::verified(*this, runs.at(entrant)).score, scores.at(entrant));
        if (action == "FINISH") expect_final(entrant, runs.at(entrant));
      }
      EXPECT_TRUE(crashed || fatal > 3) << "too few commits were tried";
    }
  }
}

using TimeAttackInACluster = WithTimeAttack<FakeCluster>;

TEST_F(TimeAttackInACluster, CountsRunsOnEveryNodeThroughTheLossOfTheLobbysNode) {
  announce();
  for (const int node : {0, 1, 2}) {
    at(node);
    enter(1);
  }
  manage("START");
  const std::array runs{run_of(0, 12), run_of(1, 12), run_of(2, 12)};
  nodes[0].reset();
  wait(15s);
  solo::play(*this, *p[1], 10);
  wait(4s);
  EXPECT_EQ(entry(1).standing().points(), score_of(1));
  wait(10min);
  for (const int entrant : {0, 1, 2}) {
    expect_final(entrant, runs.at(entrant));
    EXPECT_EQ(standing(entrant).points(), score_of(entrant));
  }
}

}  // namespace
}  // namespace tilebout::testing
