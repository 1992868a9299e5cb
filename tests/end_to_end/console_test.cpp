#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/stand_in.hpp"
#include "tests/end_to_end/window.hpp"

namespace tilebout::testing {
namespace {

class Console : public EndToEnd {};

TEST_F(Console, OffersAHouseBotAndPlaysEachModeWithEachSetOfKeys) {
  start({"--countdown-ms", "1000", "--move-interval-ms", "1"});
  for (const auto& [mode, keys] :
       std::vector<std::pair<std::string, Words>>{{"race", {"Left", "Down", "Right", "Up"}},
                                                  {"battle", {"a", "S", "d", "w"}},
                                                  {"duel", {"h", "j", "l", "k"}}}) {
    Window window{tilebout({"play", "--mode", mode, "--size", "3", "--time", "3"})};
    window.await("Play a house bot?");
    const double moves_before = metric("tilebout_moves_total");
    window.press({"5"});
    window.await("House bot 5");
    window.press_until(keys + keys, "Verified");
    EXPECT_GT(metric("tilebout_moves_total"), moves_before + 4) << mode;
    window.press({"q"});
    window.expect_given_back(0);
    EXPECT_THAT(window.text(), HasSubstr("Verified")) << "the result stays in the terminal";
  }
}

TEST_F(Console, CountsDownAndWarnsBeforeTheIdleLimit) {
  start({"--countdown-ms", "4000", "--move-interval-ms", "50"});
  Window window{tilebout({"play", "--house", "1", "--mode", "race", "--idle", "8"})};
  window.await("Get ready");
  window.await("First to 2048 wins");
  window.await("Move, or you lose in");
  window.await("You lose: you did not move in time.");
}

TEST_F(Console, ShowsTheRulesAndTheLimitsAndWhoIsLoaded) {
  start({"--countdown-ms", "4000"});
  Window window{tilebout({"play", "--idle", "90"})};
  window.await("?: rules");
  window.press({"?"});
  window.await("to reload");
  window.press({"Space", "1"});
  window.await("90 s without a move loses");
  window.await("q: resign");
  window.await_gone("Get ready");
  window.await("LOADED");
}

TEST_F(Console, TakesCyrillicLettersAndRefusesKeysThatWouldWaitForThePace) {
  start({"--move-interval-ms", "5000"});
  Window window{tilebout({"play", "--house", "1", "--idle", "90"})};
  window.await("q: resign");
  window.press_until({"ф", "ы", "в", "ц"}, "too fast");
  window.press({"й", "н"});
  window.await("you resigned");
}

TEST_F(Console, ChallengesJoinsResignsAndRematches) {
  start();
  Window host{tilebout({"play", "--name", "ada"})};
  Window guest{tilebout({"play", "--name", "bob", "--mode", "race"})};
  host.await("Looking for an opponent");
  host.press({"m", "c"});
  const std::string code = host.await_code();
  host.await("http://" + address() + "/#/join/" + code);
  guest.await("Looking for an opponent");
  guest.press({"j", code, "Enter"});
  guest.await("y: accept");
  guest.press({"y"});
  guest.await("q: resign");
  guest.await("One board, taking turns");
  host.await("to move");
  host.press({"q", "y"});
  guest.await("You win: ada resigned.");
  host.await("r: rematch");
  host.press({"r"});
  guest.await("They want a rematch");
  guest.press({"r"});
  host.await("q: resign");
}

TEST_F(Console, SaysThatItIsReconnectingAndGoesOn) {
  start({"--move-interval-ms", "50"});
  Window window{tilebout({"play", "--house", "1"})};
  window.await("q: resign");
  kill();
  window.await("Connection lost");
  restart();
  window.await_gone("Connection lost");
  window.press({"q", "y"});
  window.await("you resigned");
  window.await("Verified");
}

TEST_F(Console, WatchesAMatchFromTheListAndThenStepsThroughItsReplay) {
  start();
  auto [first, second] = started(named("ada"), named("bob"), "{mode: 1, idleLimitMs: 600000}");
  first.move_and_wait();
  Window watcher{tilebout({"watch"})};
  watcher.await("> Race to 2048");
  watcher.press({"Enter"});
  watcher.await("b: live matches");
  for (int i = 0; i < 4; ++i) first.move_and_wait();
  first.say("{resign: {}}");
  watcher.await("resigned");
  watcher.await("Verified");

  Window replay{tilebout({"replay", first.match_id()})};
  replay.await("Event 0 of 5");
  replay.press({"Right", "Right", "Right", "Left"});
  replay.await("Event 2 of 5");
  replay.press({"+", "+", "+", "Space"});
  replay.await("resigned");
  replay.press({"r"});
  replay.await("Event 0 of 5");
}

TEST_F(Console, SoloUndoesRestartsAndSurvivesAnyWindow) {
  Window window{tilebout({"solo", "--seed", "1", "--size", "5"})};
  window.await("0 moves");
  const std::string at_the_start = window.text();
  for (const Words& back : {Words{"u", "u", "u", "u", "u"}, Words{"r"}}) {
    window.press({"Left", "Down", "Right", "Up"});
    window.await("4 moves");
    window.press(back);
    wait_until("the first board", [&] { return window.text() == at_the_start; });
  }
  window.tmux({"resize-window", "-x", "26", "-y", "3"});
  window.await("too small");
  window.tmux({"resize-window", "-x", "80", "-y", "24"});
  wait_until("the board again", [&] { return window.text() == at_the_start; });
}

TEST_F(Console, TimedSoloHasSplitsAndKeepsPersonalBests) {
  const Words command = tilebout({"solo", "--timed", "--target", "16"});
  Window window{command};
  window.await("best");
  EXPECT_THAT(window.text(), Not(HasSubstr("undo")));
  window.press_until({"Left", "Down", "Right", "Up"}, "a personal best!");
  const std::string time = window.await("You win in ").substr(0, 7);
  EXPECT_THAT(Window{command}.await("    16"), HasSubstr(time));
}

TEST_F(Console, UsesColourUnlessToldNotTo) {
  for (const bool wanted : {true, false}) {
    Window window{tilebout({"solo"}), {wanted ? "NO_COLOR=" : "NO_COLOR=1"}};
    window.await("q: quit");
    EXPECT_EQ(::testing::Value(window.tmux({"capture-pane", "-pe"}),
                               ::testing::ContainsRegex("\x1b\\[[34][0-8]")),
              wanted);
  }
}

TEST_F(Console, GivesTheTerminalBackHoweverItEnds) {
  for (const auto& [signal, status] :
       {std::pair{SIGINT, 0}, {SIGTERM, 0}, {SIGABRT, 128 + SIGABRT}}) {
    Window window{tilebout({"solo"})};
    window.await("q: quit");
    window.signal(signal);
    window.expect_given_back(status);
  }
  Window window{tilebout({"play"})};
  window.expect_given_back(1);
  EXPECT_THAT(window.text(), HasSubstr("cannot reach"));
}

TEST_F(Console, ShowsNamesInAnyScriptOrInAsciiWhereTheLocaleHasNoOther) {
  must_run(tilebout({"arena", "--roster", scratch.write("roster", "Müller,1\n李明,2\n"), "--mode",
                     "duel", "--matches", "2", "--seed", "1", "--replays", scratch.path()}));
  const Words replay = tilebout({"replay", scratch / "1-00001.json"});
  EXPECT_THAT(Window{replay}.await("Müller"), HasSubstr("李明"));
  EXPECT_THAT((Window{replay, {"LC_ALL=C"}}.await("M?ller")), HasSubstr(std::string(4, '?')));
}

TEST_F(Console, SaysThatAMatchWasSetAsideAndGoesOn) {
  using namespace damaged_match;
  StandIn unseen{StandIn::reciting({welcome_back + "," + ended})};
  Window lobby{tilebout({"play", "--server", unseen.address})};
  lobby.await("The server set match 00ff aside as damaged");
  unseen.process.line_after("heard one more");

  const StandIn seen{StandIn::reciting({welcome, found, ended})};
  Window table{tilebout({"play", "--server", seen.address})};
  table.await("It counts for nobody.");
  table.press({"n"});
  table.await("Looking for an opponent");
}

TEST_F(Console, TakesAHoldFromALaterReleaseForNoMoreThanAPause) {
  using namespace damaged_match;
  const StandIn later{StandIn::reciting({welcome, found, "{hold: {reason: 99, atMostMs: 9000}}"})};
  Window window{tilebout({"play", "--server", later.address})};
  window.await("The clocks stand still");
  EXPECT_THAT(window.text(), Not(HasSubstr("server")));
}

}  // namespace
}  // namespace tilebout::testing
