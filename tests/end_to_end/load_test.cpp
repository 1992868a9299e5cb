#include <nlohmann/json.hpp>
#include <thread>

#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {
namespace {

class LoadTool : public EndToEnd {
 protected:
  // It runs until it is stopped, so that no test depends on the machine's speed.
  [[nodiscard]] Words endless(const Words& flags) const {
    return tilebout(Words{"load", "--json", "--seconds", "170"} + flags);
  }

  static nlohmann::json report_on_stopping(Process& load, int status = 0) {
    load.signal(SIGINT);
    EXPECT_EQ(load.wait(), status) << load.err();
    return nlohmann::json::parse(load.out());
  }

  [[nodiscard]] std::string tournament_of(const Words& flags) const {
    const std::string out = must_run(tilebout(
        Words{"tournament", "create", "--name", "host", "--title", "Load", "--format", "swiss"} +
        flags));
    return out.substr(0, out.find('\n'));
  }

  void await_more(const std::string& name, double more) const {
    const double wanted = metric(name) + more;
    wait_until("more of " + name, [&] { return metric(name) >= wanted; });
  }
};

TEST_F(LoadTool, PlaysMatchAfterMatchInBothFormsWithPlayersComingAndGoing) {
  start();
  for (const Words& form : {Words{}, Words{"--json-messages"}}) {
    Process load{endless(form + Words{"--players", "7", "--rate", "0", "--churn", "50",
                                      "--spectators", "3", "--idlers", "2"})};
    load.line_after("all 12 are in");
    await_more("tilebout_matches_ended_total{reason=\"locked\"}", 7);
    const nlohmann::json report = report_on_stopping(load);
    EXPECT_GE(report["matches"], 3);
    EXPECT_GT(report["deltasChecked"], 1.9 * report["moves"].get<double>());
    EXPECT_LE(report["p50Ms"], report["p999Ms"]);
    EXPECT_EQ(report["bytesPerDelta"] <= 48, form.empty());
    await_metric("tilebout_connections", 0);
  }
}

TEST_F(LoadTool, PlaysBattleAfterBattle) {
  start();
  Process load{endless({"--game", "battle", "--players", "6", "--rate", "200", "--arrivals", "1"})};
  load.line_after("all 6 are in");
  wait_until("a battle", [&] {
    return get(port, "/api/v1/live").body.find("MODE_BATTLE") != std::string::npos;
  });
  await_more("tilebout_matches_ended_total{reason=\"locked\"}", 6);
  const nlohmann::json report = report_on_stopping(load);
  EXPECT_GE(report["matches"], 3);
}

TEST_F(LoadTool, PlaysRunAfterRun) {
  start();
  Process load{endless({"--game", "run", "--players", "3", "--rate", "0", "--churn", "50"})};
  load.line_after("all 3 are in");
  await_more("tilebout_runs_ended_total{reason=\"locked\"}", 9);
  const nlohmann::json report = report_on_stopping(load);
  EXPECT_GE(report["runs"], 6);
  EXPECT_EQ(report["deltasChecked"], report["moves"]);
  EXPECT_THAT(error_of({"load", "--game", "run", "--spectators", "1"}),
              HasSubstr("no --spectators"));
}

TEST_F(LoadTool, KeepsToItsRateAndEndsByItself) {
  start();
  const std::string out =
      must_run(tilebout({"load", "--players", "4", "--rate", "5", "--seconds", "1"}));
  EXPECT_THAT(out, ::testing::ContainsRegex("Moves +[1-3]?[0-9] in .*p99.9.*Errors +0"));
}

TEST_F(LoadTool, CountsAStallAgainstEveryMoveThatCameDueInIt) {
  start();
  Process load{endless({"--players", "2", "--rate", "40"})};
  load.line_after("all 2 are in");
  const double before = metric("tilebout_moves_total");
  server->signal(SIGSTOP);
  std::this_thread::sleep_for(900ms);
  server->signal(SIGCONT);
  wait_until("the late moves", [&] { return metric("tilebout_moves_total") >= before + 60; });
  EXPECT_GT(report_on_stopping(load)["p50Ms"], 100) << "only two moves were sent during the stall";
}

TEST_F(LoadTool, ReportsALostServerAndComesBackToItsMatches) {
  start();
  Process load{endless({"--players", "4", "--rate", "20"})};
  load.line_after("all 4 are in");
  kill();
  restart();
  await_more("tilebout_moves_total", 20);
  EXPECT_EQ(metric("tilebout_matches_live"), 2);
  EXPECT_GE(report_on_stopping(load, 1)["errors"], 4);
}

TEST_F(LoadTool, PlaysATournamentToItsEndAndTracesIt) {
  start();
  const std::string id = tournament_of({"--mode", "race", "--target", "16", "--rounds", "3"});
  const std::string trace = scratch / "trace.csv";
  Process load{endless({"--tournament", id, "--players", "5", "--spectators", "2", "--rate", "0",
                        "--json-messages", "--trace", trace})};
  load.line_after("all 7 are in");
  must_run(tilebout({"tournament", "start", id, "--name", "host"}));
  ASSERT_EQ(load.wait(), 0) << load.err();

  const nlohmann::json report = nlohmann::json::parse(load.out());
  EXPECT_LT(report["seconds"], 170) << "it ends with the tournament";
  EXPECT_EQ(report["matches"], 6);
  EXPECT_GT(report["spectatorBytesPerSecond"]["mean"], 0);
  EXPECT_GT(report["entrantBytesPerSecond"]["most"], report["spectatorBytesPerSecond"]["most"]);

  std::map<std::string, int> rows;
  std::istringstream text{contents_of(trace)};
  for (std::string row; std::getline(text, row);) ++rows[row.substr(0, row.find(','))];
  EXPECT_EQ(rows["start"], 12);
  EXPECT_EQ(rows["answer"], report["moves"]);
}

TEST_F(LoadTool, SaysWhyItCannotPlayATournament) {
  start();
  const std::string id = tournament_of({"--mode", "duel"});
  EXPECT_THAT(error_of({"load", "--tournament", id}), HasSubstr("only races"));
  EXPECT_THAT(error_of({"load", "--tournament", "AAAAAAAA"}), HasSubstr("tournament"));
  EXPECT_THAT(error_of({"load", "--tournament", id, "--churn", "5"}), HasSubstr("--churn"));
  EXPECT_THAT(error_of({"load", "--trace", scratch / "no/folder"}), HasSubstr("cannot write"));
}

TEST_F(LoadTool, SaysWhyItsCrowdCannotGetIn) {
  start({"--max-per-address", "3"});
  EXPECT_THAT(error_of({"load", "--players", "4"}),
              HasSubstr("too many connections from your address"));
  EXPECT_THAT(error_of({"load", "--rate", "nan"}), HasSubstr("--rate"));
  kill();
  EXPECT_THAT(error_of({"load"}), HasSubstr("Connection refused"));
  EXPECT_THAT(error_of({"load", "--server", "wss://" + address()}),
              HasSubstr("Connection refused"));
}

}  // namespace
}  // namespace tilebout::testing
