// `tilebout review`, the review in `replay` and after a game, and level 6 in the arena.

#include <nlohmann/json.hpp>

#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/window.hpp"

namespace tilebout::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::StartsWith;

class ConsoleReview : public EndToEnd {
 protected:
  [[nodiscard]] nlohmann::json json_of(const Words& words, const std::string& input = "") const {
    return nlohmann::json::parse(must_run(tilebout(words + Words{"--format", "json"}), input));
  }

  // The file of a match with the first bot in the first seat.
  [[nodiscard]] std::string saved_match(const Words& words) const {
    const std::string folder = scratch / "replays";
    std::filesystem::remove_all(folder);
    must_run(
        tilebout(Words{"arena", "--matches", "2", "--seed", "1", "--replays", folder} + words));
    return folder + "/1-00001.json";
  }

  [[nodiscard]] nlohmann::json solo_figures(const Words& words) const {
    return json_of(Words{"arena", "--solo", "--seed", "1"} + words)["bots"];
  }
};

TEST_F(ConsoleReview, OfAFileNeedsNoServerAndNamesMovesThatWereMade) {
  for (const char* mode : {"race", "battle", "duel"}) {
    const std::string file = saved_match({"random", "steady", "--mode", mode});
    std::vector<std::string> played;
    const auto replay = nlohmann::json::parse(contents_of(file));
    for (const auto& move : replay["moves"]) {
      if (move["seat"] == 0) played.push_back(move["direction"]);
    }
    const nlohmann::json seats = json_of({"review", file})["seats"];
    ASSERT_EQ(seats.size(), 2) << mode;
    EXPECT_LT(seats[0]["accuracy"], seats[1]["accuracy"]) << mode;
    EXPECT_GT(seats[0]["loss"], 0);
    EXPECT_TRUE(seats[0]["luck"].is_number());
    ASSERT_THAT(seats[0]["mistakes"], Not(IsEmpty())) << mode;
    for (const auto& mistake : seats[0]["mistakes"]) {
      EXPECT_EQ(mistake["played"], played.at(mistake["move"].get<std::size_t>() - 1));
      EXPECT_NE(mistake["best"], mistake["played"]);
    }
  }
}

TEST_F(ConsoleReview, IsAReportThatSaysWhatItLeavesOutInAnyLocale) {
  const std::string file = saved_match({"random", "greedy", "--mode", "race"});
  const auto report_in = [&](const std::string& locale) {
    return must_run(Words{"env", "LC_ALL=" + locale} + tilebout({"review", file}));
  };
  EXPECT_THAT(report_in("C.UTF-8"),
              AllOf(StartsWith("Race to 2048, random against greedy"), HasSubstr("█"),
                    HasSubstr("random's chance of winning"), ContainsRegex("[Ss]peed"),
                    ContainsRegex("\nA: .*is better by.*played")));
  EXPECT_THAT(report_in("C"), Not(ContainsRegex("[^\n -~]")));
}

TEST_F(ConsoleReview, OfARunIsTheServersByIdAsAFileAndAsVrs) {
  start();
  const std::string out =
      must_run(tilebout({"bot", "--solo", "--board", "3x3", "--strategy", "random"}));
  const std::string id = out.substr(0, out.find_first_of(" :"));
  const std::string route = "/api/v1/runs/" + id;
  const nlohmann::json own = json_of({"review", id});
  EXPECT_EQ(own["seats"].size(), 1);
  EXPECT_EQ(json_of({"review", "-"}, get(port, route).body), own);
  EXPECT_EQ(json_of({"review", "-"}, get(port, route + "?format=vrs").body), own);
  EXPECT_EQ(nlohmann::json::parse(get(port, route + "/review").body), own);
}

TEST_F(ConsoleReview, IsRefusedWithItsCause) {
  const std::string small = saved_match({"1", "2", "--mode", "duel", "--size", "3"});
  EXPECT_THAT(error_of({"review", small}), HasSubstr("no network for a duel on 3x3"));
  nlohmann::json altered = nlohmann::json::parse(contents_of(small));
  altered["moves"].erase(2);
  EXPECT_THAT(error_of({"review", "-"}, altered.dump()),
              HasSubstr("standard input does not verify"));
  EXPECT_THAT(error_of({"review", "-"}, contents_of(small).substr(0, 500)), HasSubstr("cut short"));
  EXPECT_THAT(error_of({"review", scratch / "absent"}), HasSubstr("No such file"));
  EXPECT_THAT(error_of({"review", small, "--format", "csv"}), HasSubstr("is not text or json"));

  start();
  const Table table = started();
  table.first.move_and_wait();
  EXPECT_THAT(error_of({"review", table.first.match_id()}), HasSubstr("still being played"));
}

TEST_F(ConsoleReview, InAReplayJumpsToTheTurningPointsOfTheReport) {
  const std::string file = saved_match({"random", "greedy", "--mode", "race"});
  const std::string report = must_run(tilebout({"review", file}));
  const std::size_t at = report.find("\nA: ") + 4;
  Window window{tilebout({"replay", file})};
  window.await("Next, ");
  window.press({"t"});
  window.await("Next, " + report.substr(at, report.find('\n', at) - at));
  window.press({"q"});
  window.expect_given_back(0);
}

TEST_F(ConsoleReview, IsOneKeyAwayAfterAMatchAndItsCommandIsLeftInTheTerminal) {
  start({"--move-interval-ms", "50"});
  Window window{tilebout({"play", "--house", "6", "--mode", "race"})};
  window.await("q: resign");
  wait_until("a merge", [&] {
    window.press({"Left", "Down"});
    return ::testing::Value(window.text(), ContainsRegex("[Yy]ou\\)? +[1-9]"));
  });
  window.press({"q", "y"});
  window.await("v: review");
  window.press({"v"});
  window.await("Accuracy");
  window.press({"q"});
  window.await("r: rematch");
  window.press({"q"});
  window.expect_given_back(0);
  const std::string command = window.await("tilebout review ");
  EXPECT_THAT(must_run(tilebout({"review", command.substr(0, command.find(' '))})),
              HasSubstr("You resigned"));
}

TEST_F(ConsoleReview, IsOneKeyAwayAfterARun) {
  start();
  Window window{tilebout({"solo", "--server", address(), "--board", "2x4"})};
  window.press_until({"Left", "Down", "Right", "Up"}, "v: review");
  window.await("Verified");
  window.press({"v"});
  window.await("The points still to come");
  window.press({"C-c"});
  window.expect_given_back(0);
  window.await("tilebout review ");
}

TEST_F(ConsoleReview, TakesTheLuckOffASoloMeanOnEachBoard) {
  for (const char* board : {"2x4", "3x3"}) {
    const nlohmann::json steady = solo_figures({"steady", "--board", board, "--matches", "100"})[0];
    EXPECT_LT(steady["standardErrorWithoutLuck"], steady["standardError"]) << board;
    EXPECT_NEAR(steady["meanWithoutLuck"], steady["meanScore"],
                4 * steady["standardError"].get<double>());
  }
  for (const char* board : {"3x4", "4x4"}) {
    EXPECT_GT(solo_figures({"random", "--board", board, "--matches", "10"})[0]["meanWithoutLuck"],
              0);
  }
  EXPECT_EQ(solo_figures({"random", "--matches", "9"})[0]["meanWithoutLuck"], nullptr);
  EXPECT_EQ(solo_figures({"random", "--board", "2x3", "--matches", "10"})[0]["meanWithoutLuck"],
            nullptr);
}

TEST_F(ConsoleReview, GivesMasterTheEffortThatIsAskedFor) {
  const Words games{"--board", "2x4", "--matches", "3"};
  const nlohmann::json named = solo_figures(Words{"6", "master:1", "MASTER:8"} + games);
  EXPECT_EQ(named[0]["name"], "master");
  EXPECT_EQ(named[1]["meanScore"], named[0]["meanScore"]);
  EXPECT_NE(named[2]["meanScore"], named[0]["meanScore"]);
  EXPECT_EQ(solo_figures(Words{"master", "--effort", "8"} + games)[0]["meanScore"],
            named[2]["meanScore"]);
  EXPECT_THAT(error_of({"arena", "1", "master:0"}), HasSubstr("from 1 to 100"));
  EXPECT_THAT(error_of({"arena", "1", "5", "--effort", "2"}), HasSubstr("is for the bot master"));
  EXPECT_THAT(error_of({"bot", "--effort", "2"}), HasSubstr("needs --strategy master"));
}

}  // namespace
}  // namespace tilebout::testing
