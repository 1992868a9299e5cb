// `tilebout bot --solo`, `solo`, `records`, `runs`, and `verify` and `replay` of runs.

#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/stand_in.hpp"
#include "tests/end_to_end/window.hpp"

namespace tilebout::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::StartsWith;

class SoloRuns : public EndToEnd {
 protected:
  static std::string first_word_of(const std::string& text) {
    return text.substr(0, text.find_first_of(" :"));
  }

  // Gives the run's id.
  std::string played_by_a_bot(const Words& flags) {
    return first_word_of(must_run(tilebout(Words{"bot", "--solo"} + flags)));
  }

  [[nodiscard]] v1::RunReplay replay_of(const std::string& id) const {
    return parsed<v1::RunReplay>(get(port, "/api/v1/runs/" + id).body);
  }

  // A program that requires a board of 3 rows and 4 columns. After ten moves it says "waiting", and
  // goes on once `let_go` is called.
  [[nodiscard]] Words waiting_bot() const {
    const std::string script = scratch.write("bot.py", R"(
import json, os, sys, time
for count, line in enumerate(sys.stdin):
    asked = json.loads(line)
    assert asked["mode"] == "solo" and [len(row) for row in asked["board"]] == [4, 4, 4]
    if count == 10:
        print("waiting", file=sys.stderr, flush=True)
        while not os.path.exists(sys.argv[1]):
            time.sleep(0.01)
    print(asked["legal"][0], flush=True)
)");
    return tilebout({"bot", "--solo", "--board", "3x4", "--decision-ms", "60000", "--exec",
                     "python3 " + script + " " + scratch / "go"});
  }

  void let_go() const { scratch.write("go", ""); }

  void make_a_merge(Window& window) const {
    wait_until("a merge", [&] {
      window.press(around);
      return ::testing::Value(window.text(), ContainsRegex("Score [1-9]"));
    });
  }

  const Words around{"Left", "Down", "Right", "Up"};
};

TEST_F(SoloRuns, OfABotOnEachBoardVerifyByIdAsAFileAndAsVrs) {
  start();
  for (const auto& [board, strategy] : std::map<std::string, std::string>{
           {"4x4", "random"}, {"3x3", "steady"}, {"3x4", "greedy"}, {"2x4", "expectimax"}}) {
    const std::string out =
        must_run(tilebout({"bot", "--solo", "--board", board, "--strategy", strategy}));
    const std::string id = first_word_of(out);
    const v1::RunReplay replay = replay_of(id);
    const std::string figures = std::to_string(replay.score()) + " points after " +
                                std::to_string(replay.moves_size()) + " moves";
    EXPECT_EQ(replay.end(), v1::RUN_END_LOCKED);
    EXPECT_THAT(out, AllOf(HasSubstr(figures), HasSubstr("Verified")));

    const std::string verdict = must_run(tilebout({"verify", id}));
    EXPECT_THAT(verdict,
                AllOf(StartsWith("Run on " + board), HasSubstr(figures), HasSubstr("Verified")));
    EXPECT_EQ(must_run(tilebout({"verify", "-"}), get(port, "/api/v1/runs/" + id).body), verdict);
    EXPECT_THAT(
        must_run(tilebout({"verify", "-"}), get(port, "/api/v1/runs/" + id + "?format=vrs").body),
        AllOf(HasSubstr(figures), HasSubstr("The chance cannot be checked")));
  }
}

TEST_F(SoloRuns, ThatWereTamperedWithAreRefusedAndTrueOnesAreShown) {
  start();
  const std::string id = played_by_a_bot({"--board", "3x4", "--strategy", "greedy"});
  v1::RunReplay replay = replay_of(id);
  const std::string moves = std::to_string(replay.moves_size());
  replay.set_score(replay.score() + 4);
  EXPECT_THAT(error_of({"verify", "-"}, wire::to_json(replay)), HasSubstr("the moves score"));
  const std::string vrs = get(port, "/api/v1/runs/" + id + "?format=vrs").body;
  EXPECT_THAT(error_of({"verify", scratch.write("long.vrs", vrs + "000")}),
              HasSubstr("move " + std::to_string(replay.moves_size() + 1) + " goes up"));

  for (const std::string& source : {id, scratch.write("game.vrs", vrs)}) {
    Window window{tilebout({"replay", source})};
    window.await("Move 0 of " + moves);
    window.press({"e"});
    window.await("Score " + std::to_string(replay.score() - 4));
    window.await(source == id ? "Verified" : "The chance cannot be checked");
  }
}

TEST_F(SoloRuns, OfAProgramGoOnThroughACrashOfTheServer) {
  start();
  Process bot{waiting_bot()};
  bot.line_after("waiting");
  kill();
  restart();
  let_go();
  ASSERT_EQ(bot.wait(), 0) << bot.err();
  EXPECT_THAT(bot.err(), HasSubstr("reconnected"));
  EXPECT_THAT(bot.out(), HasSubstr("Verified"));
  EXPECT_EQ(std::ranges::count(bot.out(), '\n'), 2) << "it is one run";
}

TEST_F(SoloRuns, OfANamedBotStayOpenWhenItStopsAndAGuestsAreGivenUp) {
  start();
  std::map<bool, std::string> ids;
  for (const bool has_name : {true, false}) {
    Process bot{waiting_bot() + (has_name ? Words{"--name", "robo"} : Words{})};
    bot.line_after("waiting");
    bot.signal(SIGINT);
    ASSERT_EQ(bot.wait(), 0) << bot.err();
    ids[has_name] = first_word_of(bot.out());
  }
  EXPECT_EQ(replay_of(ids[false]).end(), v1::RUN_END_GIVEN_UP);

  const Words robo{"bot", "--solo", "--board", "3x4", "--name", "robo"};
  EXPECT_THAT(error_of(robo + Words{"--exec", "echo sideways"}),
              AllOf(HasSubstr("still open"), HasSubstr("the bot forfeits")));
  const std::string out =
      must_run(tilebout(robo + Words{"--strategy", "random", "--matches", "2"}));
  EXPECT_THAT(out, StartsWith(ids[true] + " Run on 3x4 by robo, going on from move 10."));
  EXPECT_THAT(out, ContainsRegex("Verified.*Run on 3x4 by robo\\..*Verified"));
}

TEST_F(SoloRuns, AreListedInTheRecordsWithOnesOwnPlaceAndUnderTheirPlayer) {
  start();
  std::multimap<std::uint32_t, std::pair<std::string, std::string>, std::greater<>> by_score;
  for (const std::string name : {"ada", "bob", "cy"}) {
    const std::string id = played_by_a_bot({"--board", "2x4", "--name", name});
    by_score.insert({replay_of(id).score(), {name, id}});
  }
  const auto& [best, best_id] = by_score.begin()->second;
  const auto& [last, last_id] = by_score.rbegin()->second;
  const std::string table =
      must_run(tilebout({"records", "--board", "2X4", "--bots", "--top", "1", "--name", last}));
  EXPECT_THAT(table,
              ContainsRegex("\n +1 +" + best + " +" + std::to_string(by_score.begin()->first) +
                            " [^\n]*" + best_id + "\n> +3 +" + last + " [^\n]*" + last_id));
  EXPECT_THAT(must_run(tilebout({"records", "--board", "2x4", "--period", "week"})),
              HasSubstr("this week (UTC), by people\nThere is none yet."));
  EXPECT_THAT(
      must_run(tilebout({"runs", last})),
      ContainsRegex("2x4 +score [^\n]*" + last_id + ".*\n" + last_id + " +2x4 .*no moves left"));
}

TEST_F(SoloRuns, HaveFlagsThatSayWhatIsWrong) {
  start();
  EXPECT_THAT(error_of({"bot", "--solo", "--board", "4x3"}),
              HasSubstr("one of 4x4, 3x3, 3x4, 2x4"));
  EXPECT_THAT(error_of({"bot", "--solo", "--house", "1"}), HasSubstr("excludes"));
  EXPECT_THAT(error_of({"solo", "--server", "--size", "5"}), HasSubstr("one of 4x4"));
  EXPECT_THAT(error_of({"solo", "--name", "ada", "--seed", "1"}),
              HasSubstr("--seed is for the offline"));
  EXPECT_THAT(error_of({"solo", "--board", "wide"}), HasSubstr("not ROWSxCOLUMNS"));
  EXPECT_THAT(error_of({"solo", "--board", "3x17"}), HasSubstr("2 to 16 columns, not 17"));
  EXPECT_THAT(error_of({"solo", "--ghost", "00ff"}), HasSubstr("no such run"));
  EXPECT_THAT(error_of({"records", "--tile", "100"}), HasSubstr("512, 2048, 8192, 32768"));
}

TEST_F(SoloRuns, OfAGuestOutliveTheConsoleAndTheServerAndGoToTheirFirstName) {
  start();
  const Words solo = tilebout({"solo", "--server", "--board", "3x4"});
  {
    Window window{solo};
    window.await("The timer starts");
    make_a_merge(window);
    kill();
    window.await("Connection lost");
    restart();
    window.await_gone("Connection lost");
    window.signal(SIGINT);
    window.expect_given_back(0);
  }
  Window again{solo};
  EXPECT_THAT(again.await("Score "), Not(StartsWith("0")));
  again.press_until(around, "Verified");
  const std::string score = first_word_of(again.await("Score "));
  again.await("Your best score!");
  again.press({"r"});
  again.await("Score 0   Best " + score);
  again.press({"q"});
  again.expect_given_back(0);
  const std::string id = first_word_of(again.await("Run "));
  const Words records = tilebout({"records", "--board", "3x4"});
  EXPECT_THAT(must_run(records), ContainsRegex("> +1 +Guest [0-9]+ +" + score + " .*" + id));

  Window with_a_name{solo + Words{"--name", "ada"}};
  with_a_name.await("Run on 3x4 by ada");
  with_a_name.await("Best " + score);
  EXPECT_THAT(must_run(records), ContainsRegex("1 +ada +" + score));
}

// The stand-in gives a run of just the length that is wanted, which random tiles may not allow.
TEST_F(SoloRuns, AreRestartedAtOnceIfShortAndAfterAYesIfLong) {
  const auto state = [](const std::string& id, int moves) {
    return "{runState: {slot: {board: '2x4'}, cells: {cells: [2, 4, 0, 0, 0, 0, 0, 0]}, run: {run: "
           "{id: '" +
           id + "', board: '2x4', player: {name: 'ada'}}, score: " + id +
           ", moveCount: " + std::to_string(moves) + "}}}";
  };
  const StandIn stand_in{StandIn::reciting(
      {"{welcome: {player: {name: 'ada'}}}", state("11", 99), state("22", 100), state("33", 0)})};
  Window window{tilebout({"solo", "--server", stand_in.address, "--board", "2x4"})};
  window.await("Score 11");
  window.press({"r"});
  window.await("Score 22");
  window.press({"r"});
  window.await("Give up this run, and start anew?");
  window.press({"n", "x"});
  window.await("Give up this run?");
  EXPECT_THAT(window.text(), HasSubstr("Score 22"));
  window.press({"n", "r", "y"});
  window.await("Score 33");
}

TEST_F(SoloRuns, AgainstAGhostAreLabelledAndListedUnderItsRun) {
  start();
  const std::string id = played_by_a_bot({"--board", "2x4", "--name", "robo"});
  Window window{tilebout({"solo", "--name", "ada", "--ghost", "http://host/#/ghost/" + id})};
  window.await("Against a recording of robo, unrated");
  window.await("Recording: 0");
  window.press_until(around, "Verified");
  const std::string score = first_word_of(window.await("Score "));
  window.await(std::stoul(score) > replay_of(id).score() ? "You beat" : "stands.");
  EXPECT_THAT(must_run(tilebout({"records", "--ghost", id})), ContainsRegex("1 +ada +" + score));
}

TEST_F(SoloRuns, OfflineAreKeptThoughTheEnvironmentNamesAServer) {
  const Words solo = tilebout({"solo", "--board", "6x8"});
  Window window{solo};
  window.await("0 moves");
  make_a_merge(window);
  window.press({"r"});
  window.await("Throw this game away?");
  window.signal(SIGTERM);
  window.expect_given_back(0);
  const std::string score = window.await("Score ");
  Window{solo}.await("Score " + score.substr(0, score.find(',')) + " ");
}

}  // namespace
}  // namespace tilebout::testing
