// A bot that finds nobody in the queue.

#include "tests/end_to_end/either_database.hpp"

namespace tilebout::testing {
namespace {

using ::testing::ContainsRegex;
using LoneBot = OnEitherDatabase<EndToEnd>;
using OrHouseFlag = EndToEnd;

INSTANTIATE_TEST_SUITE_P(On, LoneBot, ::testing::Values("sqlite", "postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(LoneBot, GetsARatedMatchAgainstTheHouseOrIsToldHow) {
  start();
  EXPECT_THAT(must_run(tilebout({"leaderboard", "--mode", "duel", "--bots"})),
              ContainsRegex("House bot 6 +2020 +fixed.*House bot 1 +100 +fixed\nNo bot has"));
  Process told{tilebout({"bot", "--name", "lonely", "--mode", "race"})};
  EXPECT_THAT(must_run(tilebout({"bot", "--name", "weak", "--strategy", "random", "--mode", "duel",
                                 "--or-house"})),
              ContainsRegex("House bot 3.*Rating.*Verified"));
  told.line_after("with --or-house");
  EXPECT_THAT(must_run(tilebout({"leaderboard", "--mode", "duel", "--bots"})),
              ContainsRegex("House bot 3 +1500 +fixed\n.* 1  weak +[0-9]+\\? +1\n.*House bot 2"));
  EXPECT_THAT(must_run(tilebout({"leaderboard", "--mode", "duel"})), Not(HasSubstr("House")));
}

TEST_F(OrHouseFlag, SaysWhatARatedMatchNeeds) {
  EXPECT_THAT(error_of({"bot", "--or-house"}), HasSubstr("needs --name"));
  EXPECT_THAT(error_of({"bot", "--or-house", "--name", "ada", "--size", "5"}),
              HasSubstr("the standard rules"));
  EXPECT_THAT(error_of({"bot", "--or-house", "--name", "ada", "--house", "1"}),
              HasSubstr("excludes"));
}

}  // namespace
}  // namespace tilebout::testing
