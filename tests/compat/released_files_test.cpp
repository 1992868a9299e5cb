#include "tests/compat/released_files.hpp"

#include <nlohmann/json.hpp>

#include "engine/bots/weights_file.hpp"
#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/pane.hpp"

namespace tilebout::testing {
namespace {

class ReleasedFile : public EndToEnd {};

TEST_F(ReleasedFile, ReplaysVerify) {
  const std::map<std::string, std::string> summaries{
      {"arena", "Battle on 3x3, steady against greedy: 212 to 208 after 71 moves."},
      {"battle", "Battle, Ada against bob: 1324 to 1576 after 277 moves."},
      {"duel", "Duel, Ada against bob: 1728 to 688 after 202 moves."},
      {"race", "Race to 2048, Ada against bob: 968 to 1172 after 232 moves."}};
  for (const auto& [name, summary] : summaries) {
    EXPECT_THAT(must_run(tilebout({"verify", released_file("replays/" + name + ".json")})),
                ::testing::AllOf(HasSubstr(summary), HasSubstr("Verified")));
  }
}

TEST_F(ReleasedFile, TokenIsFoundInTheConfigFolderAndKept) {
  copy_released_file("sqlite.db", database());
  const std::string token =
      copy_released_file("robo.token", scratch / "config/tilebout/tokens/127.0.0.1_" +
                                           std::to_string(port) + "/robo.token");
  start();
  must_run(tilebout({"bot", "--name", "Robo", "--house", "1", "--mode", "duel"}));
  EXPECT_EQ(parsed<v1::Profile>(get(port, "/api/v1/players/Robo").body).matches_size(), 2);
  EXPECT_EQ(contents_of(token), contents_of(released_file("robo.token")));
}

TEST_F(ReleasedFile, PersonalBestsAreShown) {
  copy_released_file("personal-bests.json", scratch / "config/tilebout/personal-bests.json");
  Pane pane{tilebout({"solo", "--timed", "--target", "32"})};
  EXPECT_THAT(pane.await("0:03.20"),
              ::testing::ContainsRegex(" 8 +0:00.39.*\n.* 16 +0:00.80.*\n.* 32 +0:03.20"));
}

TEST_F(ReleasedFile, WeightsHaveEveryValueAndAreTrainedFurther) {
  std::ifstream file{released_file("small.weights"), std::ios::binary};
  const auto trained = bots::read_network(file);
  ASSERT_TRUE(trained) << trained.error().cause;
  EXPECT_EQ(trained->games, 1);
  std::ostringstream written;
  bots::write_network(trained->network, trained->games, written);
  EXPECT_TRUE(written.str() == contents_of(released_file("small.weights")));

  copy_released_file("small.weights.state", scratch / "small.state");
  const Ran training = run(
      tilebout({"train", copy_released_file("small.weights", scratch / "small"), "--games", "1"}));
  EXPECT_THAT(training.out, HasSubstr(" 2 games")) << training.err;
  EXPECT_THAT(training.err, Not(HasSubstr("There is no")));
}

TEST_F(ReleasedFile, RostersInEachEncodingHaveTheSameClass) {
  for (const std::string encoding : {"utf-8-bom", "utf-16", "windows-1252"}) {
    const nlohmann::json table = nlohmann::json::parse(
        must_run(tilebout({"arena", "--roster", released_file("rosters/" + encoding + ".csv"),
                           "--matches", "2", "--seed", "1", "--format", "json"})));
    std::map<std::string, int> wins;
    for (const nlohmann::json& bot : table.at("bots")) wins[bot.at("name")] = bot.at("wins");
    EXPECT_EQ(wins, (std::map<std::string, int>{{"Müller", 4}, {"Zoë, Œuf", 2}, {"Team €", 0}}))
        << encoding;
  }
}

TEST_F(ReleasedFile, ConfigSetsWhatItsLinesSay) {
  copy_released_file("sqlite.db", scratch / "old #1.db");
  server.emplace(Words{"env", "-C", scratch.path(), program("tilebout-server"), "--config",
                       released_file("server.conf")});
  port = std::stoi(server->line_after("listening on http://127.0.0.1:"));
  metrics_port = std::stoi(server->line_after("metrics on http://127.0.0.1:"));
  EXPECT_THAT(server->line_after(R"("level":"info")"), HasSubstr("starts"));
  EXPECT_EQ(answer_to(port, "GET /api/v1/players/Ada HTTP/1.0\r\n\r\n", "127.0.7.1").status, 200);

  const RemotePlayer::Way trusted{.from = "127.0.8.1"};
  RemotePlayer& first = greeted("{}", trusted);
  started(first, greeted("{}", trusted));
  EXPECT_EQ(first.match().rules().move_interval, 7ms);
  greeted();
  EXPECT_NE(failure_of([&] { stranger(); }), "nothing thrown") << "one for each other address";
}

}  // namespace
}  // namespace tilebout::testing
