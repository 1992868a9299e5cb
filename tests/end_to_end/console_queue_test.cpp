// The console in the queue, and its challenges by name.

#include <regex>

#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/window.hpp"

namespace tilebout::testing {
namespace {

class ConsoleQueue : public EndToEnd {
 protected:
  void SetUp() override { start(with_rare_pings()); }

  // In a duel with such clocks nothing happens until a player acts.
  [[nodiscard]] Words duel(const Words& words) const {
    return tilebout(Words{"play", "--mode", "duel", "--time", "600"} + words);
  }

  static void listen_for_the_bell(Window& window) {
    window.tmux({"set-hook", "-g", "alert-bell", "set -g @rung yes"});
  }

  static void await_the_bell(Window& window) {
    wait_until("the bell", [&] { return window.tmux({"display", "-p", "#{@rung}"}) == "yes\n"; });
  }

  const std::string seek_that_duel = "{seek: {rules: {mode: 'MODE_DUEL', timeLimitMs: 600000}}}";
};

TEST_F(ConsoleQueue, ShowsWhoWaitsInAnotherModeAndTakesThatOneToo) {
  RemotePlayer& bob = named("bob");
  bob.ask("{seek: {rules: {mode: 'MODE_RACE'}}}");
  Window ada{tilebout({"play", "--mode", "battle, Duel"})};
  ada.await("Battle or Duel, as");
  ada.await("In the queue: race 1, battle 1, duel 1");
  ada.await("Somebody is waiting for a race");
  ada.press({"+"});
  bob.await("match_found");
  EXPECT_EQ(bob.match().rules().mode, Mode::race);
}

TEST_F(ConsoleQueue, CallsThePlayerFromTheHouseEvenAfterARestart) {
  Window ada{duel({"--name", "ada"})};
  ada.await("Looking for an opponent");
  ada.press({"1"});
  ada.await("x: stop looking");
  ada.await("q: resign");
  ada.await("In the queue");
  kill();
  restart();
  await_metric("tilebout_seekers", 1);

  listen_for_the_bell(ada);
  RemotePlayer& bob = named("bob");
  bob.say(seek_that_duel);
  bob.await("match_found");
  ada.await("Found: bob. Your match against the house is called off.");
  await_the_bell(ada);
}

TEST_F(ConsoleQueue, CallsThePlayerFromASoloGameWhichWaits) {
  RemotePlayer& bob = named("bob");
  for (const auto& [who, own_key] :
       {std::pair{Words{}, "u: undo"}, std::pair{Words{"--name", "ada"}, "x: give up"}}) {
    Window ada{duel(who)};
    const auto board = [&] {
      const std::string text = ada.await("Score");
      const std::size_t top = text.find('\n');
      return std::regex_replace(text.substr(top, text.find("arrows") - top), std::regex{" +\n"},
                                "\n");
    };
    ada.await("Looking for an opponent");
    listen_for_the_bell(ada);
    ada.press({"p"});
    ada.await(own_key);
    ada.await("Looking for an opponent");
    const std::string before = board();

    bob.say(seek_that_duel);
    bob.await("match_found");
    bob.say("{ready: {}}");
    ada.await("to move");
    await_the_bell(ada);
    bob.say("{resign: {}}");
    ada.await("bob resigned");
    ada.press({"p"});
    ada.await(own_key);
    EXPECT_EQ(board(), before);
    ada.press({"q"});
    ada.await("n: seek an opponent");
  }
}

TEST_F(ConsoleQueue, ChallengesByNameAndHearsEachAnswer) {
  Window bob{tilebout({"play", "--name", "bob"})};
  bob.await("Looking for an opponent");
  listen_for_the_bell(bob);
  Window ada{duel({"--name", "ada", "--challenge", "nobody"})};
  ada.await("there is no player named \"nobody\"");
  ada.press({"@", "bob", "Enter"});
  ada.await("You have challenged bob");
  bob.await("ada challenges you: Duel");
  await_the_bell(bob);
  bob.press({"x"});
  ada.await("bob has declined your challenge");

  bob.press({"b"});
  wait_until("the profile", [&] {
    return get(port, "/api/v1/players/bob").body.find("refusesChallenges") != std::string::npos;
  });
  EXPECT_THAT(error_of({"bot", "--challenge", "bob"}), HasSubstr("bob has turned challenges off"));

  bob.press({"@", "ada", "Enter"});
  ada.await("y: accept");
  ada.press({"y"});
  bob.await("q: resign");
}

TEST_F(ConsoleQueue, IsDeclinedAtOnceByABot) {
  const Process robo{tilebout({"bot", "--name", "robo", "--mode", "race"})};
  await_metric("tilebout_seekers", 1);
  EXPECT_THAT(error_of({"bot", "--challenge", "robo"}), HasSubstr("robo has declined"));
}

TEST_F(ConsoleQueue, RefusesFlagsThatDoNotFitTogether) {
  EXPECT_THAT(error_of({"bot", "--mode", "race", "--mode", "duel", "--house", "1"}),
              HasSubstr("only the queue takes several modes"));
  EXPECT_THAT(error_of({"bot", "--mode", "race,chess"}), HasSubstr("\"chess\" is not"));
  EXPECT_THAT(error_of({"bot", "--mode", "race,duel", "--target", "64"}),
              HasSubstr("a duel has no use for --target"));
  EXPECT_THAT(error_of({"bot", "bob"}), HasSubstr("not expected: bob"));
  EXPECT_THAT(error_of({"bot", "--challenge", "@"}), HasSubstr("no player's name"));
}

}  // namespace
}  // namespace tilebout::testing
