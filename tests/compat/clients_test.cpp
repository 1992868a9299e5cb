#include "tests/compat/last_release.hpp"
#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/pane.hpp"
#include "tests/end_to_end/window.hpp"

namespace tilebout::testing {
namespace {

using ::testing::ContainsRegex;

enum class Age : std::uint8_t { released, present };

std::string program_of(Age age, const std::string& name) {
  return age == Age::released ? in_last_release("bin/" + name) : program(name);
}

class TwoReleases : public EndToEnd {
 protected:
  void start_server(Age age, const std::string& move_interval_ms = "0") {
    server.reset();
    server.emplace(Words{program_of(age, "tilebout-server"), "--database", database(), "--listen",
                         address(), "--countdown-ms", "0", "--message-rate", "0",
                         "--move-interval-ms", move_interval_ms} +
                   with_rare_pings());
    server->line_after("listening on ");
  }

  [[nodiscard]] Words client_of(Age age, const Words& words) const {
    return Words{"env", "XDG_CONFIG_HOME=" + scratch / "config", "TILEBOUT_SERVER=" + address(),
                 program_of(age, "tilebout")} +
           words;
  }

  static void expect_verified_match(Process& bot) {
    EXPECT_EQ(bot.wait(), 0) << bot.err();
    EXPECT_THAT(bot.out(), HasSubstr("Verified"));
  }
};

// The parameter is the client's age. The server has the other.
class Mismatched : public TwoReleases, public ::testing::WithParamInterface<Age> {
 protected:
  static Age server_age() { return GetParam() == Age::released ? Age::present : Age::released; }

  void SetUp() override { start_server(server_age()); }

  [[nodiscard]] Words client(const Words& words) const { return client_of(GetParam(), words); }
};

INSTANTIATE_TEST_SUITE_P(, Mismatched, ::testing::Values(Age::released, Age::present),
                         [](const auto& test) {
                           return test.param == Age::released ? "OldClientOnNewServer"
                                                              : "NewClientOnOldServer";
                         });

TEST_P(Mismatched, BotRegistersAndPlaysEachModeRatedAgainstOneOfTheOtherRelease) {
  for (const std::string mode : {"race", "battle", "duel"}) {
    const Words bot{"bot", "--strategy", "random", "--mode", mode, "--name"};
    Process ours{client(bot + Words{"ours"})};
    Process theirs{client_of(server_age(), bot + Words{"theirs"})};
    expect_verified_match(ours);
    expect_verified_match(theirs);
    EXPECT_THAT(ours.out(), HasSubstr("Rating"));
    EXPECT_THAT(must_run(client({"leaderboard", "--bots", "--mode", mode})),
                ContainsRegex("ours +[0-9]+\\? +1\n"));
  }
}

TEST_P(Mismatched, BotHostsAChallengeAndPlaysItsRematch) {
  const Words bot{"bot", "--strategy", "random", "--matches", "2"};
  Process host{client(bot + Words{"--challenge", "--mode", "duel", "--size", "3"})};
  Process joiner{client(bot + Words{"--join", host.line_after("challenge code: ")})};
  expect_verified_match(host);
  expect_verified_match(joiner);
  EXPECT_THAT(host.out(), ContainsRegex("Duel on 3x3.*\n.*Duel on 3x3"));
}

TEST_P(Mismatched, PersonPlaysTheHouse) {
  Pane pane{client({"play", "--name", "ada", "--house", "1", "--mode", "duel", "--time", "2"})};
  EXPECT_THAT(pane.await("Verified"), HasSubstr("House bot 1"));
  EXPECT_EQ(parsed<v1::Profile>(get(port, "/api/v1/players/ada").body).matches_size(), 1);
}

TEST_P(Mismatched, SpectatorWatchesAMatchAndThenReplaysAndVerifiesIt) {
  RemotePlayer& ada = named("ada");
  const Table table = started(ada, named("bob"), "{mode: 3, timeLimitMs: 600000}");
  Pane watching{client({"watch"})};
  watching.await("bob");
  watching.press("Enter");
  watching.await("to move");
  play_out(table);
  watching.await("Verified");

  Pane replaying{client({"replay", ada.match_id()})};
  replaying.await("Event ");
  replaying.press("e");
  replaying.await("Verified");
  EXPECT_THAT(must_run(client({"verify", ada.match_id()})), HasSubstr("Verified"));
  EXPECT_THAT(
      must_run(client({"verify", "-"}), get(port, "/api/v1/matches/" + ada.match_id()).body),
      HasSubstr("Verified"));
}

TEST_P(Mismatched, BotIsToldWhyItIsRefused) {
  named("ada");
  const Ran taken = run(client({"bot", "--name", "ada"}));
  EXPECT_EQ(taken.status, 1);
  EXPECT_THAT(taken.err, HasSubstr("taken"));
}

TEST_F(TwoReleases, NewConsolesCancelMeetAndRematchOnTheOldServer) {
  start_server(Age::released);
  Window ada{client_of(Age::present, {"play", "--challenge", "--mode", "duel", "--time", "600"})};
  const std::string cancelled = ada.await_code();
  kill();
  ada.await("Reconnecting");
  ada.press({"x"});
  ada.await("Your cancel is sent once");
  start_server(Age::released);
  ada.await_gone("Your cancel is sent once");
  Window bob{client_of(Age::present, {"play", "--join", cancelled})};
  bob.await("no challenge has that code");

  ada.press({"f", "c"});
  ada.await("too old for a series");
  ada.press({"f", "f", "f", "f", "f", "f", "f", "c"});
  bob.press({"j", ada.await_code() + ".", "Enter"});
  bob.await("to move");
  bob.press({"q", "y"});
  ada.await("r: rematch");
  ada.press({"r"});
  bob.await("They want a rematch");
  bob.press({"r"});
  ada.await("q: resign");
}

TEST_F(TwoReleases, OldClientListsABattleOfVersionTwoAndSaysThatItCannotShowIt) {
  start_server(Age::present);
  RemotePlayer& ada = greeted("{name: 'ada', rulesVersion: 2}");
  const Table table = started(ada, greeted("{name: 'bob', rulesVersion: 2}"), "{}");
  ASSERT_EQ(ada.match().rules().version, 2);
  Window watching{client_of(Age::released, {"watch"})};
  watching.await("A match that this release cannot show");
  watching.press({"Enter"});
  watching.await("rules version 2");

  table.first.say("{resign: {}}");
  table.first.await("match_ended");
  EXPECT_THAT(must_run(client_of(Age::released, {"leaderboard"})), HasSubstr("bob"));
  EXPECT_THAT(run(client_of(Age::released, {"verify", ada.match_id()})).err,
              HasSubstr("rules version 2"));
}

TEST_F(TwoReleases, OldBotPlaysOnWhileItsServerIsKilledAndUpgraded) {
  start_server(Age::released, "50");
  Process bot{client_of(Age::released, {"bot", "--name", "robo", "--strategy", "random", "--mode",
                                        "duel", "--challenge"})};
  RemotePlayer& ada = named("ada");
  ada.say("{join: {code: '" + bot.line_after("challenge code: ") + "'}}");
  ada.await("match_found");
  ada.say("{ready: {}}");
  ada.await("snapshot");
  const auto play_until = [](RemotePlayer& player, std::uint32_t seq) {
    while (player.position().seq < seq) {
      if (player.position().can_move(player.seat())) player.move();
      player.await("delta");
    }
  };
  play_until(ada, 4);
  kill();

  start_server(Age::present);
  RemotePlayer& again = returned(ada);
  again.await("snapshot");
  EXPECT_GE(again.position().seq, 4);
  play_until(again, 10);
  again.say("{resign: {}}");
  expect_verified_match(bot);
  EXPECT_THAT(bot.err(), HasSubstr("reconnected"));
  EXPECT_THAT(bot.out(), HasSubstr("1 won"));
}

TEST_F(TwoReleases, OldExampleThatSpeaksJsonPlaysTheOldExampleProgramOnTheNewServer) {
  const std::string examples = in_last_release("share/doc/tilebout/examples/");
  start_server(Age::present);
  for (const Age runner : {Age::released, Age::present}) {
    Process corner{client_of(runner, {"bot", "--name", "corner", "--mode", "race", "--matches", "1",
                                      "--exec", "python3 '" + examples + "corner_bot.py'"})};
    EXPECT_THAT(must_run({"env", "-C", scratch.path(), "/usr/bin/python3",
                          examples + "socket_bot.py", "ws://" + address() + "/ws", "Sockets"}),
                ContainsRegex("[0-9a-f]{16} (not )?won"));
    expect_verified_match(corner);
    EXPECT_THAT(corner.err(), Not(HasSubstr("forfeit")));
  }
  EXPECT_THAT(must_run(client_of(Age::released, {"leaderboard", "--mode", "race", "--bots"})),
              ContainsRegex("Sockets +[0-9]+\\? +2"));
}

}  // namespace
}  // namespace tilebout::testing
