// Bot programs, the arena, training and the examples, as a bot's author runs them.

#include "engine/bots/master/game.hpp"
#include "engine/bots/strategy.hpp"
#include "tests/end_to_end/with_arena.hpp"

namespace tilebout::testing {
namespace {

using ::testing::ContainsRegex;

bool is_running(const std::string& id) {
  const std::string status = contents_of("/proc/" + std::to_string(std::stoi(id)) + "/stat");
  return !status.empty() && status.find(") Z ") == std::string::npos;
}

class Author : public WithArena {
 protected:
  // A program that never answers, and has a child of its own that ignores polite signals.
  [[nodiscard]] std::string stubborn() const {
    return "trap '' TERM INT HUP; sleep 170 & echo $! >>" + scratch / "ids" + "; echo up >&2; wait";
  }

  void expect_none_left() const {
    std::istringstream ids{contents_of(scratch / "ids")};
    int count = 0;
    for (std::string id; ids >> id; ++count)
      wait_until("the end of " + id, [&] { return !is_running(id); });
    EXPECT_GT(count, 0);
  }
};

TEST_F(Author, GivesEachBotItsOwnPaceInTheOrderNamed) {
  const nlohmann::json table = arena({"masher", "greedy", "--pace", "150,700", "--matches", "2",
                                      "--seed", "1", "--replays", scratch / "replays"});
  for (const nlohmann::json& bot : table["bots"]) {
    EXPECT_EQ(bot["paceMs"], bot["name"] == "masher" ? 150 : 700) << table;
  }
  int replays = 0;
  for (const std::string& file : replays_in(scratch / "replays")) {
    ++replays;
    const auto replay = parsed<v1::Replay>(contents_of(file));
    EXPECT_EQ(replay.match().rules_version(), 2);
    for (const v1::Replay::Move& move : replay.moves()) {
      const bool mashes = replay.match().players(static_cast<int>(move.seat())).name() == "masher";
      EXPECT_EQ(move.at_ms() % (mashes ? 150 : 700), 0);
    }
    EXPECT_THAT(must_run(tilebout({"verify", file})), HasSubstr("Verified"));
  }
  EXPECT_EQ(replays, 2);
  EXPECT_THAT(run(tilebout({"arena", "1", "2", "3", "--pace", "100,200"})).err,
              HasSubstr("2 times for 3 bots"));
  EXPECT_THAT(run(tilebout({"arena", "1", "2", "--pace", "100", "--rules-version", "1"})).err,
              HasSubstr("the least is 150"));
}

TEST_F(Author, LetsAProgramWaitOnlyWhileItReloads) {
  scratch.write("patient.py", R"(import json, sys
for line in sys.stdin:
    seen = json.loads(line)
    print("wait" if seen["reloadMs"] else seen["legal"][0], flush=True)
)");
  const std::string patient = python + (" " + scratch / "patient.py");
  const Words against{"staller", "--matches", "2", "--decision-ms", "30000", "--time",
                      "10",      "--seed",    "1"};
  const Ran ran =
      run(tilebout(Words{"arena", patient, "--replays", scratch / "replays"} + against));
  EXPECT_THAT(ran.out + ran.err, Not(HasSubstr("it answered")));
  int pauses = 0;
  for (const std::string& file : replays_in(scratch / "replays")) {
    std::uint32_t last = 0;
    const auto replay = parsed<v1::Replay>(contents_of(file));
    for (const v1::Replay::Move& move : replay.moves()) {
      pauses += move.at_ms() - last == 3000 ? 1 : 0;
      last = move.at_ms();
    }
  }
  EXPECT_GE(pauses, 2);

  const Ran idle =
      run(tilebout(Words{"arena", "while read -r line; do echo wait; done"} + against));
  EXPECT_THAT(idle.out + idle.err, HasSubstr("but it is not reloading"));
}

TEST_F(Author, SeesMashingWinABattleOfVersionOneAndLoseOneOfVersionTwo) {
  const auto winner = [&](const Words& words) {
    return arena(words + Words{"--matches", "60", "--seed", "1"})["bots"][0]["name"];
  };
  EXPECT_EQ(winner({"masher", "3", "--pace", "150,700", "--rules-version", "1"}), "masher");
  for (const std::string opponent : {"masher", "waiting-masher", "burst-masher", "staller"}) {
    EXPECT_EQ(winner({opponent, "3", "--pace", "150,400"}), "steady");
  }
}

TEST_F(Author, PutsAProgramOnTheLadderWhereItPlaysUntilItIsStopped) {
  start();
  Process bot{tilebout({"bot", "--name", "corner", "--decision-ms", "30000", "--exec",
                        "echo thinking >&2; " + corner_bot()})};
  must_run(tilebout({"bot", "--name", "rando", "--strategy", "random", "--matches", "2"}));
  await_metric("tilebout_seekers", 1);
  bot.signal(SIGINT);
  EXPECT_EQ(bot.wait(), 0);
  EXPECT_THAT(bot.out(), ContainsRegex("Rating.*Verified.*\n.*Rating.*Verified.*\n[0-2] won"));
  EXPECT_THAT(bot.err(), ::testing::AnyOf("thinking\nlooking for an opponent\n",
                                          "looking for an opponent\nthinking\n"));
}

TEST_F(Author, HostsOneFriendAfterAnother) {
  start();
  Process host{tilebout(
      {"bot", "--challenge", "--mode", "duel", "--decision-ms", "30000", "--exec", corner_bot()})};
  must_run(
      tilebout({"bot", "--strategy", "random", "--join", host.line_after("challenge code: ")}));
  host.line_after("has left");
  wait_until("a second code", [&] { return host.out().rfind("challenge code") > 0; });
}

TEST_F(Author, SeesWhyAProgramForfeitsOnAServerAndTheRunGoesOn) {
  start();
  const Ran ran = run(tilebout({"bot", "--house", "1", "--mode", "duel", "--matches", "2",
                                "--start-ms", "300", "--exec", stubborn()}));
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.err,
              ContainsRegex("forfeits: it gave no first answer in 300 ms.*flush.*forfeits"));
  EXPECT_THAT(ran.out, HasSubstr("0 won, 0 drawn, 2 lost"));
  expect_none_left();
  EXPECT_THAT(error_of({"bot", "--house", "1", "--mode", "duel", "--exec", "./no-such-bot"}),
              ContainsRegex("not found.*exited with status 127.*forfeited 3 matches"));
}

TEST_F(Author, SeesEachKindOfForfeitInTheArenaAndItsReplayVerifies) {
  const std::string legal = R"(first() { read -r q; q=${q#*'"legal":["'}; way=${q%%'"'*}; }; )";
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"exit 3", "exited with status 3"},
           {"read -r q; kill -s KILL $$", "ended by signal 9"},
           {"exec >&-; sleep 170", "closed its standard output"},
           {legal + "first; echo $way; sleep 170", "no answer in 200 ms"},
           {legal + "first; yes $way", "more than one line"},
           {"cat /dev/zero", "over 1 KiB"},
           {"yes ''", "over 1 KiB"},
           {R"(printf 'north\033[2J\n'; sleep 170)", R"(answered "north?[2J")"},
           {"while read -r q; do echo left; done", "changes nothing"}}) {
    const bool stalls = cause.starts_with("no answer");
    const auto table =
        arena({"--exec", command, "random", "--mode", "race", "--matches", "2", "--seed", "1",
               "--decision-ms", stalls ? "200" : "30000", "--replays", scratch / "replays"});
    EXPECT_EQ(table["bots"][1]["forfeits"], 2) << command;
    EXPECT_THAT(table["bots"][1]["firstForfeit"], HasSubstr(cause));
    EXPECT_THAT(must_run(tilebout({"verify", scratch / "replays/1-00002.json"})),
                ContainsRegex("forfeited because it .*Verified"));
    std::filesystem::remove_all(scratch / "replays");
  }
}

TEST_F(Author, MayAnswerAsProgramsReallyPrint) {
  const std::string sloppy =
      R"(printf '\357\273\277'; while read -r q; do q=${q#*'"legal":["'}; )"
      R"(word=$(echo ${q%%'"'*} | tr a-z A-Z); printf ' "%s"\r\n\r\n' $word; done)";
  const auto table = arena(
      {"--solo", "--size", "2", "--matches", "2", "--decision-ms", "30000", "--exec", sloppy});
  EXPECT_EQ(table["bots"][0]["firstForfeit"], "");
  EXPECT_EQ(table["bots"][0]["games"], 2);
}

TEST_F(Author, IsLeftNoChildEvenAfterAKill) {
  Process contest{tilebout(
      {"arena", "random", "--start-ms", "170000", "--exec", stubborn(), "--threads", "1"})};
  contest.line_after("up");
  contest.signal(SIGKILL);
  expect_none_left();
}

TEST_F(Author, GetsTheSameResultsFromTheSameSeedOnAnyNumberOfThreads) {
  const auto results = [&](const char* seed, const char* threads) {
    auto table = arena({"random", "greedy", corner_bot(), "--size", "3", "--matches", "12",
                        "--decision-ms", "30000", "--seed", seed, "--threads", threads})["bots"];
    for (auto& bot : table) {
      bot.erase("meanMs");
      bot.erase("longestMs");
    }
    return table;
  };
  const auto alone = results("7", "1");
  EXPECT_EQ(results("7", "5"), alone);
  EXPECT_NE(results("8", "5"), alone);
}

TEST_F(Author, RunsAClassContestFromARosterAndItsReplaysVerify) {
  std::filesystem::copy(in_source("client/examples/corner_bot.py"), scratch / "ada.py");
  const std::string roster =
      scratch.write("class.csv", std::string{"Ada,"} + python + " ada.py\nBob,1\nCy,3\n");
  const Words contest =
      tilebout({"arena", "--roster", roster, "--mode", "duel", "--matches", "4", "--seed", "1",
                "--decision-ms", "30000", "--replays", scratch / "r"});
  EXPECT_THAT(must_run(contest), ContainsRegex("12 matches.*v1 +v2 +v3\n1 +Cy +8 +0 +0"));
  EXPECT_THAT(must_run(contest + Words{"--format", "csv"}),
              ContainsRegex("^rank,name,.*,vs Cy,.*\n1,Cy,8,0,0,100.0,"));
  EXPECT_THAT(error_of({"arena", "1", "2", "--seed", "01", "--replays", scratch / "r"}),
              HasSubstr("1-00001.json is from another run"));
  for (const char* file : {"r/1-00001.json", "r/1-00012.json"}) {
    EXPECT_THAT(must_run(tilebout({"verify", scratch / file})), ContainsRegex("Duel.*Verified"));
  }
}

TEST_F(Author, MayWriteNumbersWithLeadingZeros) {
  const auto table = arena({"1", "2", "--size", "03", "--matches", "010", "--seed", "0042"});
  EXPECT_EQ(table["matches"], 10);
  EXPECT_EQ(table["seed"], 42);
}

TEST_F(Author, StopsEarlyBySprtOrByCtrlC) {
  for (const auto& [bots, verdict] :
       {std::pair{Words{"steady", "random"}, "high"}, {Words{"random", "steady"}, "low"}}) {
    const auto table =
        arena(bots + Words{"--mode", "duel", "--size", "3", "--sprt", "0,50", "--seed", "1"});
    EXPECT_EQ(table["sprt"]["verdict"], verdict);
    EXPECT_LT(table["matches"], 100);
  }
  Process endless{tilebout({"arena", "1", "2", "--size", "3", "--matches", "100000", "--seed", "1",
                            "--replays", scratch / "r"})};
  wait_until("a replay", [&] { return std::filesystem::exists(scratch / "r/1-00004.json"); });
  endless.signal(SIGINT);
  EXPECT_EQ(endless.wait(), 0);
  EXPECT_THAT(endless.out(), ContainsRegex("95% interval.*greedy"));
}

// The figures in docs/bots.md are from 400 matches under the standard rules.
TEST_F(Author, FindsThatEachHouseLevelBeatsTheOneBelow) {
  for (const char* mode : {"race", "battle", "duel"}) {
    for (int level = 2; level <= 4; ++level) {
      const auto table = arena({std::to_string(level), std::to_string(level - 1), "--mode", mode,
                                "--matches", level == 2 ? "100" : "20", "--seed", "1"});
      EXPECT_EQ(table["bots"][0]["name"], name_of(bots::house_strategy(level).value())) << mode;
      EXPECT_GE(table["bots"][0]["percent"], 65) << mode;
    }
  }
}

TEST_F(Author, GetsTheClassicFiguresAndAnEndToEndlessGames) {
  const auto random = arena({"--solo", "random", "--matches", "200", "--seed", "1"})["bots"][0];
  EXPECT_NEAR(random["meanScore"], 1'095, 3 * random["standardError"].get<double>());
  EXPECT_NEAR(random["reached128"], 55, 11);
  EXPECT_EQ(arena({"--solo", "1", "--size", "8", "--matches", "2", "--max-moves",
                   "500"})["bots"][0]["cutOff"],
            2);
}

TEST_F(Author, TrainsInTwoSittingsAsInOneAndEveryProgramLoadsTheWeights) {
  const auto train = [&](const char* file, const char* games) {
    return must_run(tilebout(
        {"train", scratch / file, "--shape", "small", "--threads", "1", "--games", games}));
  };
  train("whole", "200");
  train("halves", "100");
  EXPECT_THAT(train("halves", "100"), HasSubstr("200 games"));
  const std::string bytes = contents_of(scratch / "whole");
  EXPECT_TRUE(bytes == contents_of(scratch / "halves"));

  const auto table = arena({"--solo", "5", "--weights", scratch / "whole", "--matches", "1",
                            "--seed", "1", "--max-moves", "60"});
  EXPECT_NE(table["bots"][0]["meanScore"], table["bots"][1]["meanScore"]);
  start({"--house-weights", scratch / "whole"});
  EXPECT_THAT(must_run(tilebout({"bot", "--weights", scratch / "whole", "--house", "5", "--mode",
                                 "race", "--target", "32"})),
              HasSubstr("Verified"));

  const std::string damaged =
      scratch.write("damaged", std::string{bytes}.replace(5'000, 4, "oops"));
  for (const Words& words :
       {Words{"bot", "--weights"}, Words{"arena", "1", "--weights"}, Words{"train"}}) {
    EXPECT_THAT(error_of(words + Words{damaged}), HasSubstr("a checksum is wrong"));
  }
  EXPECT_THAT(run(operator_command({"--house-weights", damaged})).err,
              HasSubstr("a checksum is wrong"));
  EXPECT_THAT(error_of({"train", scratch / "no/folder"}), HasSubstr("No such file"));
}

TEST_F(Author, TrainsANetworkOfLevelSixFurtherAndPacksIt) {
  const std::string file = scratch / "learning";
  const std::string packed = scratch / "race.zst";
  const Words train{"train", file, "--games", "20", "--threads", "2"};
  must_run(tilebout(train + Words{"--game", "race"}));
  EXPECT_THAT(must_run(tilebout(train + Words{"--game", "Race", "--pack", packed})),
              ContainsRegex("40 games.*mean value.*Packed in"));
  EXPECT_TRUE(bots::PackedWeights::from_bytes(contents_of(packed),
                                              bots::game_named("race")->traits().weights));

  EXPECT_THAT(error_of(train + Words{"--game", "3x3"}), HasSubstr("it is for another --game"));
  EXPECT_THAT(error_of(train), HasSubstr("it is from `train --game`"));
  EXPECT_THAT(error_of(train + Words{"--game", "5x5"}), HasSubstr("is not 4x4, 3x4"));
  EXPECT_THAT(error_of(train + Words{"--game", "race", "--pack", file}),
              HasSubstr("a file of its own"));
}

TEST_F(Author, KeepsACheckpointThroughAKillAndAllThroughCtrlC) {
  for (const int signal : {SIGKILL, SIGINT}) {
    const std::string file = scratch / std::to_string(signal);
    Process training{tilebout(
        {"train", file, "--shape", "small", "--threads", "3", "--checkpoint-minutes", "0.002"})};
    wait_until("a checkpoint", [&] { return std::filesystem::exists(file + ".state"); });
    training.signal(signal);
    EXPECT_EQ(training.wait(), signal == SIGINT ? 0 : 128 + signal);
    EXPECT_THAT(run(tilebout({"train", file, "--games", "1"})).err, HasSubstr("Going on"));
  }
}

TEST_F(Author, RunsTheExampleThatSpeaksJsonAndKeepsItsToken) {
  start();
  for (int round = 0; round < 2; ++round) {
    Process other{tilebout({"bot", "--name", "rando", "--mode", "race", "--strategy", "random"})};
    EXPECT_THAT(
        must_run({"env", "-C", scratch.path(), python, in_source("client/examples/socket_bot.py"),
                  "ws://" + address() + "/ws", "Sockets"}),
        ::testing::ContainsRegex("[0-9a-f]{16} (not )?won"));
    EXPECT_EQ(other.wait(), 0);
  }
  EXPECT_THAT(must_run(tilebout({"leaderboard", "--mode", "race", "--bots"})),
              ContainsRegex("Sockets +[0-9]+\\? +2"));
  EXPECT_EQ(std::filesystem::status(scratch / "sockets.token").permissions(),
            std::filesystem::perms{0600});
}

}  // namespace
}  // namespace tilebout::testing
