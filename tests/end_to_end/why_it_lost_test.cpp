// What a bot's author learns of a loss: questions, results, notes, replays and the review.

#include "tests/end_to_end/window.hpp"
#include "tests/end_to_end/with_arena.hpp"

namespace tilebout::testing {
namespace {

using nlohmann::json;
using ::testing::ContainsRegex;

// Keeps each line that it is sent. Its arguments: the file for those, the seconds that it thinks,
// and the move at which it exits.
constexpr const char* diarist_source = R"(import json, sys, time
for line in sys.stdin:
    with open(sys.argv[1], "a") as heard:
        heard.write(line)
    seen = json.loads(line)
    if "result" in seen:
        continue
    time.sleep(float(sys.argv[2]))
    if seen["moveNumber"] == int(sys.argv[3]):
        sys.exit(4)
    note = f" plan {seen['moveNumber']}" if seen["notes"] else ""
    print(seen["legal"][seen["luck"] % len(seen["legal"])] + note, flush=True)
)";

class WhyItLost : public WithArena {
 protected:
  // The flags that enter it.
  Words diarist(const std::string& seconds = "0", const std::string& last_move = "0") {
    std::filesystem::remove(scratch / "heard");
    std::filesystem::remove_all(folder);
    const std::string script = scratch.write("diarist.py", diarist_source);
    return {"--decision-ms", "30000", "--exec",
            python + (" " + script) + " " + scratch / "heard" + " " + seconds + " " + last_move};
  }

  [[nodiscard]] Words saving_two() const {
    return {"--matches", "2", "--seed", "918273", "--threads", "1", "--replays", folder};
  }

  [[nodiscard]] std::string replay_of(const json& seen) const {
    return folder + "/918273-" + seen.at("matchId").get<std::string>() + ".json";
  }

  // The lines that have this key.
  [[nodiscard]] std::vector<std::string> heard(const std::string& key) const {
    std::vector<std::string> lines;
    std::istringstream all{contents_of(scratch / "heard")};
    for (std::string line; std::getline(all, line);) {
      if (json::parse(line).contains(key)) lines.push_back(line + '\n');
    }
    return lines;
  }

  void expect_printed_as_asked(const std::string& line) const {
    const json seen = json::parse(line);
    EXPECT_EQ(must_run(tilebout({"question", replay_of(seen), seen.at("moveNumber").dump()})),
              line);
  }

  std::string folder = scratch / "my replays";
};

TEST_F(WhyItLost, AReplayGivesBackEachQuestionAsItWasAsked) {
  for (const Words& game : {Words{"steady", "--mode", "battle"},
                            {"steady", "--rules-version", "1"},
                            {"steady", "--mode", "race"},
                            {"steady", "--mode", "duel", "--feedback"},
                            {"--solo", "--board", "5x2"}}) {
    std::ignore = arena(diarist() + game + saving_two());
    const std::vector<std::string> lines = heard("legal");
    ASSERT_GT(lines.size(), 20);
    for (std::size_t i = 0; i < 12; ++i)
      expect_printed_as_asked(lines[i * (lines.size() - 1) / 11]);
    EXPECT_EQ(must_run(tilebout({"question", replay_of(json::parse(lines.back()))})), lines.back());
    EXPECT_THAT(contents_of(scratch / "heard"), Not(HasSubstr("918273")))
        << "it would give the tiles away";
  }
  EXPECT_THAT(error_of({"question", folder + "/918273-00001.json", "9999"}),
              HasSubstr("there is no move 9999"));
  std::ignore = arena({"1", "2", "--matches", "2", "--seed", "1", "--replays", folder});
  EXPECT_THAT(error_of({"question", folder + "/1-00001.json"}), HasSubstr("--seat 1 for greedy"));
}

TEST_F(WhyItLost, ASlowBotIsWarnedOfOrChargedAndItsQuestionsStillComeBack) {
  const Words battle = Words{"steady", "--time", "10"} + saving_two();
  EXPECT_THAT(run(tilebout(Words{"arena"} + diarist("0.12", "6") + battle)).err,
              ContainsRegex("slower than its pace of 50 ms.*--charge-time"));
  EXPECT_THAT(run(tilebout(Words{"arena", "--charge-time"} + diarist("0.12", "6") + battle)).err,
              Not(HasSubstr("slower")));
  EXPECT_GE(parsed<v1::Replay>(contents_of(folder + "/918273-00001.json")).arena().delays_size(),
            4);
  for (const std::string& line : heard("legal")) expect_printed_as_asked(line);
}

TEST_F(WhyItLost, AForfeitHasItsCauseInTheReplayTheIndexAndTheTable) {
  EXPECT_THAT(must_run(tilebout(Words{"arena", "random"} + diarist("0", "3") + saving_two())),
              ContainsRegex("Losses of +Forfeit\nrandom +0\n.* 2\n"));
  const std::string last = heard("legal").back();
  EXPECT_EQ(must_run(tilebout({"question", replay_of(json::parse(last))})), last);
  EXPECT_THAT(contents_of(folder + "/index.csv"),
              ContainsRegex("^\xef\xbb\xbf"
                            "file,mode,seat0,seat1,winner,score0,score1,moves,cause,forfeitCause\n"
                            "918273-00001.json,battle,random,[^,]*,random,[0-9,]*,forfeit,it "
                            "exited with status 4\n"));

  std::ignore = arena(diarist("0", "3") + Words{"--solo"} + saving_two());
  EXPECT_THAT(must_run(tilebout({"verify", folder + "/918273-00002.json"})),
              ContainsRegex("forfeited because it exited with status 4.*Verified"));
  EXPECT_EQ(must_run(tilebout({"question", folder + "/918273-00002.json"})), heard("legal").back());
}

TEST_F(WhyItLost, AProgramHearsResultsOnlyByTheFlagAndItsNotesAreInTheReplay) {
  const Words duel = Words{"steady", "--mode", "duel"} + saving_two();
  std::ignore = arena(diarist() + duel);
  EXPECT_THAT(heard("result"), ::testing::IsEmpty());

  const json table = arena(diarist() + duel + Words{"--feedback"});
  EXPECT_EQ(table["bots"][1]["lostByLock"], 2);
  ASSERT_EQ(heard("result").size(), 2);
  const json result = json::parse(heard("result").back());
  const auto replay = parsed<v1::Replay>(contents_of(replay_of(result)));
  EXPECT_EQ(result, (json{{"result", "lost"},
                          {"cause", "locked"},
                          {"matchId", "00002"},
                          {"seat", 1},
                          {"score", replay.result().scores(1)},
                          {"opponentScore", replay.result().scores(0)},
                          {"moves", replay.moves_size() / 2}}));
  Window{tilebout({"replay", folder + "/918273-00001.json"})}.await("Note: plan 1");

  std::ignore = arena(diarist() + Words{"--solo", "--size", "2", "--feedback"} + saving_two());
  Window{tilebout({"replay", folder + "/918273-00001.json"})}.await("Note: plan 1");
}

TEST_F(WhyItLost, OnAServerAProgramIsToldTheSameThings) {
  start();
  const std::string out = must_run(tilebout(
      Words{"bot", "--house", "3", "--mode", "duel", "--matches", "1", "--feedback"} + diarist()));
  const std::vector<std::string> lines = heard("legal");
  ASSERT_EQ(heard("result").size(), 1);
  const json result = json::parse(heard("result").front());
  EXPECT_THAT(out, HasSubstr(result["matchId"].get<std::string>()));
  EXPECT_EQ(result["moves"], lines.size());
  const json asked = json::parse(lines.back());
  const json printed = json::parse(
      must_run(tilebout({"question", result["matchId"], "--seat", result["seat"].dump()})));
  for (const char* key :
       {"board", "score", "matchId", "seat", "moveNumber", "opponentLastMove", "rules"}) {
    EXPECT_EQ(asked.at(key), printed.at(key)) << key;
  }
}

TEST_F(WhyItLost, TheReviewListsTheCostliestMistakesEachWithItsQuestion) {
  for (const Words& game : {Words{"steady", "--mode", "duel"}, {"--solo", "--board", "3x3"}}) {
    const json review =
        arena(diarist() + game + saving_two() + Words{"--review", "--feedback"}).at("review");
    ASSERT_EQ(review.size(), 1) << "only the program is reviewed";
    EXPECT_EQ(review[0]["moves"], heard("legal").size());
    ASSERT_GE(review[0]["costliest"].size(), 2);
    double last_loss = std::numeric_limits<double>::max();
    for (const json& mistake : review[0]["costliest"]) {
      EXPECT_LE(mistake["loss"].get<double>(), last_loss);
      last_loss = mistake["loss"];
      const std::string number = mistake["moveNumber"].dump();
      const json seen = json::parse(must_run(tilebout(
          {"question", folder + "/" + mistake["game"].get<std::string>() + ".json", number})));
      EXPECT_EQ(seen["board"], mistake["board"]);
      EXPECT_EQ(seen["legal"][seen["luck"].get<std::size_t>() % seen["legal"].size()],
                mistake["played"]);
      EXPECT_NE(mistake["best"], mistake["played"]);
      EXPECT_EQ(mistake["note"], "plan " + number);
    }
  }
  EXPECT_THAT(
      must_run(tilebout(Words{"arena", "--solo", "--board", "3x3", "--review"} + diarist() +
                        saving_two())),
      ContainsRegex(
          "accuracy.*played.*tilebout question '[^']*my replays/918273-0000[12].json' [0-9]+"));
  const Ran clash = run(
      tilebout(Words{"arena", "random", "greedy", "--mode", "duel", "--review"} + saving_two()));
  EXPECT_THAT(clash.err, HasSubstr("is from another run"));
  EXPECT_THAT(clash.out, Not(HasSubstr("tilebout question"))) << "it would ask about the other run";
  EXPECT_THAT(error_of({"arena", "1", "2", "--size", "5", "--review"}),
              HasSubstr("no network for a battle on 5x5"));
  EXPECT_THAT(error_of({"arena", "1", "2", "--format", "csv", "--review"}),
              HasSubstr("text or json"));
}

TEST_F(WhyItLost, VerifyChecksManyFilesAndGoesOnPastABadOne) {
  std::ignore = arena(Words{"1", "2"} + saving_two());
  std::ignore = arena({"--solo", "1", "--size", "6", "--max-moves", "50", "--matches", "1",
                       "--seed", "1", "--replays", folder});
  const std::string first = folder + "/1-00001.json";
  EXPECT_THAT(must_run(tilebout({"verify", folder})),
              ContainsRegex("cut off.*Battle.*All 3 are in order"));
  EXPECT_THAT(must_run(tilebout({"verify", first, folder + "/index.csv"})), HasSubstr("All 3 are"));
  scratch.write("my replays/1-00001.json", contents_of(first).substr(0, 300));
  const Ran ran = run(tilebout({"verify", folder}));
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, ContainsRegex("FAILED: .*1-00001.json is no replay.*Verified.*Verified"));
  EXPECT_THAT(ran.err, HasSubstr("1 of 3 failed"));
}

TEST_F(WhyItLost, TheIndexHasARowForEachFileOverSeveralRunsAndReplacesNobodysFile) {
  const auto rows_after = [&](const char* seed) {
    std::ignore = arena({"1", "2", "--matches", "2", "--seed", seed, "--replays", folder});
    return std::ranges::count(contents_of(folder + "/index.csv"), '\n') - 1;
  };
  EXPECT_EQ(rows_after("1"), 2);
  EXPECT_EQ(rows_after("1"), 2);
  std::filesystem::remove(folder + "/1-00001.json");
  EXPECT_EQ(rows_after("2"), 3);
  scratch.write("my replays/index.csv", "my own\n");
  rows_after("3");
  EXPECT_EQ(contents_of(folder + "/index.csv"), "my own\n");
}

TEST_F(WhyItLost, EqualRecordsAreATie) {
  const Words field{"exit 1", "exit 2", "random", "--mode", "duel", "--matches", "2"};
  EXPECT_THAT(must_run(tilebout(Words{"arena"} + field)),
              ContainsRegex("\n1 +random .*\n2= +exit 1 .*\n2= +exit 2"));
  EXPECT_EQ(arena(field)["bots"][2]["rank"], 2);
}

}  // namespace
}  // namespace tilebout::testing
