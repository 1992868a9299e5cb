#include <nlohmann/json.hpp>

#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {
namespace {

class Command : public EndToEnd {};

TEST_F(Command, SlideAnswersEachLineHoweverTheInputWasSaved) {
  const std::string line = R"({"board": [[2,2],[0,0]], "direction": "LeFt"})";
  const std::string answer =
      R"({"after": [[4,0],[0,0]], "gained": 4, "changed": true, "locked": false})"
      "\n";
  const Words inputs{line + "\n" + line, "\xef\xbb\xbf" + line + "\r\n \r\n" + line + "\r\n\r\n",
                     as_utf16(line + "\r\n" + line + "\r\n")};
  for (const std::string& input : inputs) {
    EXPECT_EQ(must_run(tilebout({"slide"}), input), answer + answer);
  }
}

TEST_F(Command, SlideNamesTheLineAndTheCauseOfBadInput) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"board": [[2,2],[0]], "direction": "up"})", "ragged"},
           {R"({"board": [[2,3],[0,0]], "direction": "up"})", "3 in row 1, column 2"},
           {R"({"board": [[2,2.5],[0,0]], "direction": "up"})", "2.5 is no tile"},
           {R"({"board": [[2,18446744073709551615],[0,0]], "direction": "up"})", "no tile"},
           {R"({"board": [[2]], "direction": "up"})", "2 to 16"},
           {R"({"board": [[2,2],[0,0]], "direction": "north"})", "north"},
           {R"({"direction": "up"})", "board"},
           {"{", "not JSON"}}) {
    EXPECT_THAT(error_of({"slide"}, "\r\n" + line),
                ::testing::AllOf(HasSubstr("line 2"), HasSubstr(cause)));
  }
}

TEST_F(Command, NamesTheCauseOfAWrongFlagOrAMissingServer) {
  EXPECT_THAT(error_of({"bot"}), HasSubstr("cannot reach " + address() + ": Connection refused"));
  EXPECT_THAT(error_of({"bot", "--mode", "chess"}), HasSubstr("race, battle or duel"));
  EXPECT_THAT(error_of({"bot", "--size", "9"}), HasSubstr("--size must be from 3 to 8"));
  EXPECT_THAT(error_of({"bot", "--size", "010"}), HasSubstr("not 10"));
  EXPECT_THAT(error_of({"bot", "--time", "0.5"}), HasSubstr("--time, in milliseconds, must be"));
  EXPECT_THAT(error_of({"solo", "--target", "0100"}), HasSubstr("not 100"));
  EXPECT_THAT(error_of({"bot", "--mode", "duel", "--target", "64"}),
              HasSubstr("no use for --target"));
  EXPECT_THAT(error_of({"solo", "--target", "100"}), HasSubstr("power of two"));
  EXPECT_THAT(error_of({"leaderboard", "--server", "127.0.0.2:" + std::to_string(port)}),
              HasSubstr("127.0.0.2"))
      << "the flag beats the environment";
  EXPECT_THAT(error_of({"play"}), HasSubstr("needs a terminal"));
  EXPECT_THAT(error_of({"verify", scratch / "none.json"}), HasSubstr("No such file"));
}

TEST_F(Command, BotPlaysRatedMatchesUnderANameThatItKeeps) {
  start();
  for (int round = 0; round < 2; ++round) {
    const Words common{"bot", "--mode", "duel", "--matches", "2", "--name"};
    Process other{tilebout(
        common + Words{"rando", "--strategy", "random", "--token-file", scratch / "r.token"})};
    const std::string out =
        must_run(tilebout(common + Words{round == 0 ? "Ada" : "ADA", "--strategy", "steady"}));
    EXPECT_THAT(out, ::testing::ContainsRegex("against rando.*Rating .*Verified"));
    EXPECT_EQ(other.wait(), 0);
  }
  EXPECT_THAT(must_run(tilebout({"leaderboard", "--mode", "duel", "--bots"})),
              ::testing::ContainsRegex("Ada +[0-9]+\\? +4"));
  EXPECT_THAT(must_run(tilebout({"leaderboard", "--mode", "duel"})), HasSubstr("No person"));

  const std::string kept =
      scratch / "config/tilebout/tokens/127.0.0.1_" + std::to_string(port) + "/ada.token";
  for (const std::string& file : {kept, scratch / "r.token"}) {
    EXPECT_EQ(std::filesystem::status(file).permissions(), std::filesystem::perms{0600});
  }
  EXPECT_THAT(error_of({"bot", "--name", "rando"}), HasSubstr("taken"));
  EXPECT_THAT(error_of({"bot", "--name", "ada", "--token-file", scratch / "r.token"}),
              HasSubstr("that of rando"));
  EXPECT_THAT(error_of({"bot", "--name", "new", "--token-file", kept + "/x"}), HasSubstr("cannot"));
  EXPECT_EQ(get(port, "/api/v1/players/new").status, 404)
      << "a name whose token cannot be kept is not taken";
}

TEST_F(Command, BotsMeetByACodeAndRematchAndKeepUnderTheMessageRate) {
  start({"--message-rate", "20"});
  const Words common{"bot", "--matches", "2", "--strategy", "greedy"};
  Process host{tilebout(common + Words{"--challenge", "--mode", "race", "--target", "64"})};
  const std::string out =
      must_run(tilebout(common + Words{"--join", host.line_after("challenge code: ")}));
  EXPECT_THAT(out, ::testing::ContainsRegex("Race to 64.*\n.*Race to 64.*Verified"));
  EXPECT_EQ(host.wait(), 0);
}

TEST_F(Command, BotComesBackAfterAKillSaysSoAndVerifiesTheWholeMatch) {
  start({"--move-interval-ms", "20"});
  Process bot{tilebout(
      {"bot", "--house", "2", "--mode", "race", "--target", "256", "--strategy", "steady"})};
  wait_until("play", [&] { return metric("tilebout_moves_total") > 10; });
  kill();
  bot.line_after("reconnecting in");
  restart();
  EXPECT_EQ(bot.wait(), 0);
  EXPECT_THAT(bot.err(), HasSubstr("reconnected"));
  EXPECT_THAT(bot.out(), HasSubstr("Verified"));
}

TEST_F(Command, BotNeverComesBackAfterBeingReplaced) {
  start();
  Process bot{tilebout({"bot", "--name", "ada", "--token-file", scratch / "token"})};
  await_metric("tilebout_seekers", 1);
  wait_until("the token", [&] { return std::filesystem::exists(scratch / "token"); });
  RemotePlayer& twin = greeted("{token: '" + contents_of(scratch / "token").substr(0, 51) + "'}");
  EXPECT_EQ(bot.wait(), 1);
  EXPECT_THAT(bot.err(), HasSubstr("connected from elsewhere"));
  EXPECT_EQ(twin.ask("{ping: {}}"), "pong");
}

TEST_F(Command, VerifyTakesAnIdOrAFileFromWindowsAndRefusesAnyThatIsCutShort) {
  start();
  auto [first, second] = started();
  for (int i = 0; i < 6; ++i) first.move_and_wait();
  first.say("{resign: {}}");
  second.await("match_ended");
  const std::string report = must_run(tilebout({"verify", first.match_id()}));
  EXPECT_THAT(report, ::testing::ContainsRegex("after 6 moves.\n.*resigned.\nVerified"));

  auto replay = nlohmann::json::parse(get(port, "/api/v1/matches/" + first.match_id()).body);
  std::string windows;
  for (const char letter : replay.dump(2) + "\n\n")
    windows += letter == '\n' ? "\r\n" : std::string{letter};
  for (const std::string& bytes : {"\xef\xbb\xbf" + windows, as_utf16(windows)}) {
    EXPECT_EQ(must_run(tilebout({"verify", scratch.write("replay.json", bytes)})), report);
  }
  EXPECT_THAT(error_of({"verify", "-"}, windows.substr(0, windows.size() / 2)),
              HasSubstr("cut short"));
  replay["moves"].erase(5);
  EXPECT_THAT(error_of({"verify", "-"}, replay.dump()), HasSubstr("but the moves give"));
  EXPECT_THAT(error_of({"verify", "00ff"}), HasSubstr("no such match"));
}

}  // namespace
}  // namespace tilebout::testing
