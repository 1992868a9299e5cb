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

TEST_F(LoadTool, SaysWhyItsCrowdCannotGetIn) {
  start({"--max-per-address", "3"});
  EXPECT_THAT(error_of({"load", "--players", "4"}),
              HasSubstr("too many connections from your address"));
  EXPECT_THAT(error_of({"load", "--rate", "nan"}), HasSubstr("--rate"));
  kill();
  EXPECT_THAT(error_of({"load"}), HasSubstr("Connection refused"));
}

}  // namespace
}  // namespace tilebout::testing
