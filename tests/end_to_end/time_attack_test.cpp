// A time attack in the console: hosting it, its bots, and a person's runs.

#include <fmt/format.h>

#include "tests/end_to_end/hosting.hpp"
#include "tests/end_to_end/window.hpp"

namespace tilebout::testing {
namespace {

class TimeAttacks : public Hosting {
 protected:
  void SetUp() override { start(); }
};

TEST_F(TimeAttacks, BotsPlayRunsUntilItIsOver) {
  create("time-attack", "bots", {"--board", "2x4", "--target", "64"});
  std::deque<Process> bots;
  bots.emplace_back(bot("bot0", {"--strategy", "greedy"}));
  bots.emplace_back(bot("bot1", {"--decision-ms", "30000", "--exec",
                                 "python3 '" + in_source("client/examples/corner_bot.py") + "'"}));
  await_entrants(2);
  order("start");
  for (const char* name : {"bot0", "bot1"}) {
    wait_until("two runs and a time", [&] {
      const v1::Standing row = row_of(name);
      return row.runs() >= 2 && row.has_time_ms();
    });
  }
  order("finish");
  for (Process& one : bots) ASSERT_EQ(one.wait(), 0) << one.err();
  EXPECT_EQ(tournament().state(), v1::TOURNAMENT_STATE_FINISHED);
  for (std::size_t i = 0; i < bots.size(); ++i) {
    const v1::Standing row = row_of("bot" + std::to_string(i));
    EXPECT_THAT(bots[i].out(), HasSubstr(fmt::format(": {} runs\n", row.runs())));
    EXPECT_THAT(bots[i].out(), HasSubstr(row.run_id()));
    EXPECT_THAT(shown(), HasSubstr(row.run_id()));
  }
  EXPECT_THAT(shown(), HasSubstr("Time attack for bots: Least time to 64 on 2x4."));
  EXPECT_THAT(shown({"--format", "csv"}), HasSubstr("Rank,Name,Seconds,Score,Runs,"));
}

TEST_F(TimeAttacks, APersonIsTakenFromTheLobbyToTheRunAndSeesTheirPlace) {
  create("time-attack", "people", {"--minutes", "10"});
  Window ada{tilebout({"play", "--tournament", id, "--name", "ada"})};
  ada.await("It starts when the host says.");
  ada.press({"o"});
  ada.await("t: show");
  order("start");
  ada.await("The timer starts with your first move.");
  EXPECT_THAT(ada.text(), ::testing::ContainsRegex("[0-9]:[0-9][0-9] left"));
  ada.press({"a", "s"});
  wait_until("a move", [&] {
    ada.press({"d", "w"});
    return row_of("ada").has_run_id();
  });
  ada.await("Best score on 4x4. You are 1st of 1 with");
  ada.press({"q"});
  ada.await("Enter: play");
  ada.press({"Enter"});
  ada.await("q: standings");
  order("finish");
  ada.await("Finished early");
}

TEST_F(TimeAttacks, OptionsThatDoNotFitAreRefusedByName) {
  const Words creating{"tournament", "create", "--name", "host", "--title", "T"};
  const Words attack = creating + Words{"--format", "time-attack"};
  for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
           {creating + Words{"--board", "3x3"}, "only for --format time-attack"},
           {attack + Words{"--mode", "battle"}, "no use for --mode"},
           {attack + Words{"--rated"}, "no use for --rated"},
           {attack + Words{"--board", "5x5"}, "3x4"},
           {attack + Words{"--target", "0"}, "one of 512, 2048"}}) {
    EXPECT_THAT(error_of(words), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace tilebout::testing
