// Series as `tilebout` plays and watches them, also while servers are lost.

#include "tests/end_to_end/nodes.hpp"
#include "tests/end_to_end/stand_in.hpp"
#include "tests/end_to_end/window.hpp"

namespace tilebout::testing {
namespace {

// A duel in which nothing happens until the scripted opponent acts.
Words slow_duel_to(const std::string& wins) {
  return {"--challenge", "--first-to", wins, "--mode", "duel", "--time", "600"};
}

void accept_code(RemotePlayer& player, const std::string& code) {
  player.say("{join: {code: '" + code + "'}}");
}

void start_next_match(RemotePlayer& player) {
  player.await("match_found");
  player.say("{ready: {}}");
  player.await("snapshot");
}

void give_up_match(RemotePlayer& player) {
  player.say("{resign: {}}");
  player.await("match_ended:RESIGNED");
}

v1::Series series_at(int port, const std::string& id) {
  return parsed<v1::Series>(get(port, "/api/v1/series/" + id).body);
}

// The bot has won two matches that its opponent resigned, and neither it nor the server has lost or
// repeated one.
void expect_two_to_nil(Process& bot, int port) {
  ASSERT_EQ(bot.wait(), 0) << bot.err();
  const v1::Series series = series_at(port, bot.line_after("/#/series/"));
  EXPECT_EQ(series.end(), v1::SERIES_END_WON);
  ASSERT_EQ(series.matches_size(), 2) << bot.out();
  EXPECT_NE(series.matches(0).first_seat(), series.matches(1).first_seat());
  EXPECT_THAT(bot.out(),
              ::testing::MatchesRegex("challenge code: [^\n]*\n" + series.match_ids(0) +
                                      "[^\n]*Series 1-0, first to 2. Verified[^\n]*\n" +
                                      series.match_ids(1) +
                                      "[^\n]*Series 2-0, first to 2. Verified[^\n]*\n"
                                      "You win the series 2-0[^\n]*\n1 won, 0 drawn, 0 lost\n"));
}

class SeriesOfBots : public EndToEnd {
 protected:
  [[nodiscard]] Words bot(const Words& words) const {
    return tilebout(Words{"bot", "--strategy", "random"} + words);
  }
};

TEST_F(SeriesOfBots, IsPlayedWithItsRematchAndListedWithItsMatches) {
  start();
  Process host{bot({"--name", "ada", "--challenge", "--first-to", "2", "--matches", "2", "--mode",
                    "race", "--size", "3", "--target", "32"})};
  const std::string code = host.line_after("challenge code: ");
  const std::string out = must_run(bot({"--name", "bob", "--matches", "2", "--join", code + "."}));
  EXPECT_EQ(host.wait(), 0) << host.err();
  EXPECT_THAT(out, ::testing::ContainsRegex("/#/series/.*/#/series/"));

  const std::string id = host.line_after("/#/series/");
  const v1::Series series = series_at(port, id);
  EXPECT_TRUE(series.finished());
  ASSERT_GE(series.match_ids_size(), 2);
  const std::string link = "http://" + address() + "/#/series/" + id;
  const std::string listed = must_run(tilebout({"series", link + "."}));
  EXPECT_THAT(listed,
              ::testing::AllOf(HasSubstr("Race to 32 on 3x3, first to 2"), HasSubstr(link)));
  for (const std::string& match : series.match_ids()) {
    EXPECT_THAT(listed, HasSubstr(match));
    EXPECT_THAT(out, HasSubstr(match));
  }
}

TEST_F(SeriesOfBots, IsPlayedOnceByAProgramAgainstTheHouse) {
  start();
  EXPECT_THAT(must_run(tilebout({"bot", "--house", "1", "--first-to", "2", "--mode", "duel",
                                 "--size", "3", "--decision-ms", "30000", "--exec",
                                 "python3 '" + in_source("client/examples/corner_bot.py") + "'"})),
              ::testing::ContainsRegex("first to 2. Verified.*first to 2. Verified.*/#/series/"));
}

TEST_F(SeriesOfBots, IsLeftByABotThatIsStopped) {
  start();
  Process host{bot(slow_duel_to("3"))};
  RemotePlayer& bob = named("bob");
  accept_code(bob, host.line_after("challenge code: "));
  start_next_match(bob);
  host.signal(SIGTERM);
  EXPECT_EQ(host.wait(), 0);
  const std::string id = bob.match().info().series().id();
  wait_until("its end", [&] { return series_at(port, id).end() == v1::SERIES_END_LEFT; });
  EXPECT_THAT(must_run(tilebout({"series", id})), HasSubstr("bob wins the series"));
}

TEST_F(SeriesOfBots, ThatCannotBeHadIsRefusedWithTheCause) {
  start();
  EXPECT_THAT(error_of({"bot", "--first-to", "2"}), HasSubstr("needs --challenge or --house"));
  EXPECT_THAT(error_of({"play", "--first-to", "2", "--join", "A"}), HasSubstr("host's choice"));
  EXPECT_THAT(error_of({"bot", "--house", "1", "--first-to", "8"}), HasSubstr("--first-to"));
  EXPECT_THAT(error_of({"series", "00ff"}), HasSubstr("no such series"));
  const StandIn released{StandIn::reciting({damaged_match::welcome})};
  EXPECT_THAT(error_of({"bot", "--server", released.address, "--house", "1", "--first-to", "2"}),
              HasSubstr("too old for a series"));
}

TEST_F(SeriesOfBots, OutlivesAKillInAMatchAndAnotherBetweenTwo) {
  start();
  Process host{bot(slow_duel_to("2"))};
  RemotePlayer& bob = named("bob");
  accept_code(bob, host.line_after("challenge code: "));
  start_next_match(bob);
  kill();

  // The pause after this match is two minutes, so the next kill is sure to fall in it.
  start({"--countdown-ms", "60000"});
  RemotePlayer& again = returned(bob);
  again.await("hold:COUNTDOWN");
  EXPECT_EQ(again.match_id(), bob.match_id());
  give_up_match(again);
  host.line_after("Series 1-0");
  kill();

  start();
  RemotePlayer& once_more = returned(bob);
  start_next_match(once_more);
  give_up_match(once_more);
  expect_two_to_nil(host, port);
}

TEST_F(SeriesOfBots, IsReportedWholeByABotThatMissedTheEndOfAMatch) {
  start();
  const StandIn link{{"bad_link", std::to_string(port), scratch / "trouble"}};
  Process host{bot(slow_duel_to("2") + Words{"--server", link.address})};
  RemotePlayer& bob = named("bob");
  accept_code(bob, host.line_after("challenge code: "));
  start_next_match(bob);
  scratch.write("trouble", "closed");
  bob.await("presence:away");
  give_up_match(bob);
  bob.await("match_found");
  bob.say("{ready: {}}");
  std::filesystem::remove(scratch / "trouble");
  bob.await("snapshot");
  give_up_match(bob);
  expect_two_to_nil(host, port);
}

TEST_F(SeriesOfBots, IsFinishedByTheNextRunOfABotThatWasKilled) {
  start();
  const Words command = bot(slow_duel_to("2") + Words{"--name", "ada"});
  Process first{command};
  RemotePlayer& bob = named("bob");
  accept_code(bob, first.line_after("challenge code: "));
  start_next_match(bob);
  give_up_match(bob);
  start_next_match(bob);
  first.signal(SIGKILL);
  bob.await("presence:away");
  Process second{command};
  bob.await("presence:back");
  give_up_match(bob);
  EXPECT_EQ(second.wait(), 0) << second.err();
  EXPECT_THAT(second.out(), ::testing::ContainsRegex("Series 1-0.*Series 2-0.*You win the series"));
}

// The first node has the lobby, and the bot is on the last.
class SeriesInACluster : public Nodes {
 protected:
  RemotePlayer& meet_the_bot_on(const Node& node) {
    choose(nodes[2]);
    bot.emplace(tilebout(Words{"bot", "--strategy", "random"} + slow_duel_to("2")));
    choose(node);
    RemotePlayer& bob = named("bob");
    accept_code(bob, bot->line_after("challenge code: "));
    start_next_match(bob);
    return bob;
  }

  std::optional<Process> bot;
};

TEST_F(SeriesInACluster, OutlivesTheLobbysNodeInAMatch) {
  start_all();
  const RemotePlayer& bob = meet_the_bot_on(nodes[0]);
  crash(nodes[0]);
  choose(nodes[1]);
  RemotePlayer& again = returned(bob);
  again.await("snapshot");
  EXPECT_EQ(again.match_id(), bob.match_id());
  give_up_match(again);
  start_next_match(again);
  give_up_match(again);
  expect_two_to_nil(*bot, port);
}

TEST_F(SeriesInACluster, OutlivesTheLobbysNodeBetweenTwoMatches) {
  // Only this lobby pauses, for two minutes, so it is sure to be lost in that pause.
  flags = {"--countdown-ms", "60000"};
  start(nodes[0]);
  flags = {"--countdown-ms", "0"};
  start(nodes[1]);
  start(nodes[2]);
  RemotePlayer& bob = meet_the_bot_on(nodes[1]);
  give_up_match(bob);
  bot->line_after("Series 1-0");
  EXPECT_EQ(series_at(port, bob.match().info().series().id()).matches_size(), 1);
  crash(nodes[0]);
  start_next_match(bob);
  give_up_match(bob);
  expect_two_to_nil(*bot, port);
}

using SeriesInAConsole = EndToEnd;

TEST_F(SeriesInAConsole, ShowsItsScoreToAPlayerAndAnOnlookerToTheEnd) {
  start();
  Window ada{tilebout(Words{"play", "--name", "ada"} + slow_duel_to("2"))};
  RemotePlayer& bob = named("bob");
  accept_code(bob, ada.await_code());
  start_next_match(bob);
  const std::string id = bob.match().info().series().id();
  Window by_match{tilebout({"watch", bob.match_id()})};
  for (Window* window : {&ada, &by_match}) window->await("Series 0-0, first to 2");
  give_up_match(bob);
  start_next_match(bob);
  ada.await("Series 1-0, first to 2");
  ada.press({"q", "y"});
  start_next_match(bob);
  Window by_series{tilebout({"watch", id})};
  for (Window* window : {&ada, &by_match, &by_series}) window->await("Series 1-1, first to 2");
  give_up_match(bob);
  for (Window* window : {&by_match, &by_series}) window->await("ada wins the series 2-1.");
  ada.await("You win the series 2-1.");
  ada.await("r: rematch");
  ada.press({"q"});
  ada.await("/#/series/" + id);

  Window past{tilebout({"watch", series_at(port, id).match_ids(1)})};
  past.await("ada wins the series 2-1.");
  past.await("bob wins: ada resigned.");
  Window lost{tilebout({"watch", "00ff"})};
  lost.await("there is no such match or series");
}

TEST_F(SeriesInAConsole, IsTakenUpAgainBetweenTwoMatchesAndLeftThere) {
  start({"--move-interval-ms", "50"});
  const Words command = tilebout({"play", "--name", "ada", "--house", "1", "--first-to", "3",
                                  "--mode", "duel", "--time", "600"});
  Window first{command};
  first.await("to move");
  kill();
  start({"--countdown-ms", "60000"});  // So the pause lasts.
  first.await("Going on in");
  first.press({"q", "y"});
  first.await("You trail 0-1, first to 3.");
  first.await("Next match in");
  first.press({"C-c"});
  first.await("Run the same command again");

  Window second{command};
  second.await("You trail 0-1, first to 3.");
  second.press({"q"});
  second.await("Leave the series");
  second.press({"y"});
  second.await("You lose the series 0-1.");
  second.await("You left.");
}

}  // namespace
}  // namespace tilebout::testing
