// The console's codes, invitations and rematch offers, over good links and bad ones.

#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/stand_in.hpp"
#include "tests/end_to_end/window.hpp"

namespace tilebout::testing {
namespace {

class ConsoleInvitations : public EndToEnd {
 protected:
  void SetUp() override { start({"--move-interval-ms", "50"}); }

  // In a duel with such clocks nothing happens until a player acts.
  [[nodiscard]] Words play(const Words& words) const {
    return tilebout(Words{"play", "--mode", "duel", "--time", "600"} + words);
  }

  Words play_over_a_bad_link(const Words& words) {
    link_.emplace(Words{"bad_link", std::to_string(port), scratch / "trouble"});
    return play(words + Words{"--server", link_->address});
  }

  void break_link(const std::string& how) { scratch.write("trouble", how); }
  void mend_link() { std::filesystem::remove(scratch / "trouble"); }

  static std::string join(const std::string& code) { return "{join: {code: '" + code + "'}}"; }

  static void get_ready(RemotePlayer& player) {
    player.await("match_found");
    player.say("{ready: {}}");
  }

 private:
  std::optional<StandIn> link_;
};

TEST_F(ConsoleInvitations, ShowWhoInvitesAndAllTheRulesUntilOneKeyAccepts) {
  RemotePlayer& ada = named("ada");
  ada.ask(
      "{challenge: {rules: {mode: 1, boardSize: 5, targetTile: 512, timeLimitMs: 300000, "
      "idleLimitMs: 120000}}}");
  const std::string link = "(http://" + address() + "/#/join/" + ada.code() + ").";
  Window bob{play({"--join", link})};
  bob.await("y: accept");
  EXPECT_THAT(bob.text(), ::testing::AllOf(HasSubstr("ada invites you"), HasSubstr("50 ms apart"),
                                           HasSubstr("Race to 512 on 5x5, unrated"),
                                           HasSubstr("5:00 to play; 120 s without a move loses"),
                                           Not(HasSubstr("Duel"))));
  EXPECT_EQ(ada.ask("{ping: {}}"), "pong") << "no match has been found";

  bob.press({"x", "j", link, "Enter"});
  bob.tmux({"resize-window", "-x", "40", "-y", "7"});
  bob.await_gone("T I L E");
  for (const char* fact : {"ada invites you", "120 s", "y: accept"}) bob.await(fact);
  bob.press({"y"});
  ada.await("match_found");
}

TEST_F(ConsoleInvitations, KeepACodeThroughATypoAndABotMatchAndShowWhoWaitsOnIt) {
  Window ada{play({"--name", "ada", "--challenge"})};
  const std::string code = ada.await_code();
  ada.press({"j", "zzz", "Enter"});
  ada.await("no challenge has that code");
  EXPECT_EQ(ada.await_code(), code);
  ada.press({"f", "c"});
  ada.await("A new code cancels");
  ada.press({"n", "f", "f", "f", "f", "f", "f", "f", "1"});
  ada.await("q: resign");

  Window bob{play({"--name", "bob", "--join", code})};
  bob.await("ada is in another match");
  bob.press({"Enter"});
  bob.await("Waiting for your friend");
  ada.await("bob has accepted your code");
  ada.press({"q", "y"});
  bob.await("q: resign");
}

TEST_F(ConsoleInvitations, MeetTheWaitingFriendFromASecondTerminal) {
  Window first{play({"--name", "ada", "--challenge"})};
  const std::string code = first.await_code();
  Window second{tilebout({"play", "--name", "ada", "--mode", "race", "--challenge"})};
  first.await("connected from elsewhere");
  second.await("A new code cancels");
  second.press({"n"});
  second.await("Your code for Duel");
  EXPECT_EQ(second.await_code(), code);
  second.press({"q"});
  second.await("stays open for ten minutes");
  await_metric("tilebout_connections", 0);

  RemotePlayer& bob = named("bob");
  bob.say(join(code));
  Window third{tilebout({"play", "--name", "ada"})};
  get_ready(bob);
  third.await("to move");
}

TEST_F(ConsoleInvitations, HoldToACancelThatWasMadeOffline) {
  Window ada{play_over_a_bad_link({"--challenge"})};
  const std::string code = ada.await_code();
  break_link("closed");
  ada.await("Reconnecting");
  await_metric("tilebout_connections", 0);
  ada.press({"x"});
  ada.await("Your cancel is sent once");
  EXPECT_THAT(ada.text(), Not(HasSubstr(code)));

  RemotePlayer& bob = named("bob");
  EXPECT_EQ(bob.ask(join(code)), "waiting");
  mend_link();
  EXPECT_EQ(bob.next(), "error:NOT_FOUND");
  ada.await("What will it be?");
}

TEST_F(ConsoleInvitations, HoldToACancelThatASilentLinkLost) {
  Window ada{play_over_a_bad_link({"--challenge"})};
  const std::string code = ada.await_code();
  break_link("silent");
  ada.press({"x"});
  ada.await("Your cancel is sent once");

  RemotePlayer& bob = named("bob");
  bob.say(join(code));
  get_ready(bob);
  mend_link();
  bob.await("match_ended:ABORTED");
  ada.await_gone("Your cancel is sent once");
  bob.say(join(code));
  bob.await("error:NOT_FOUND");
  EXPECT_THAT(ada.text(), Not(HasSubstr(code)));
}

TEST_F(ConsoleInvitations, AreOpenAgainWhenTheMatchNeverStarts) {
  Window ada{play({"--challenge"})};
  const std::string code = ada.await_code();
  RemotePlayer& bob = named("bob");
  EXPECT_EQ(bob.ask(join(code)), "match_found");
  bob.say("{resign: {}}");
  ada.await("bob withdrew");
  EXPECT_EQ(ada.await_code(), code);
}

TEST_F(ConsoleInvitations, LeadToAMatchWhoseClockRunsOfflineAndWhoseResignationIsSentOnReturn) {
  Window ada{play_over_a_bad_link({"--challenge"})};
  RemotePlayer& bob = named("bob");
  bob.say(join(ada.await_code()));
  get_ready(bob);
  ada.await("to move");
  break_link("silent");
  ada.press({"q", "y"});
  ada.await("Your resignation is sent once");
  const auto clocks = [&] {
    const std::string text = ada.text();
    const std::size_t at = text.find("to move");
    return text.substr(at - 7, 7);
  };
  const std::string before = clocks();
  wait_until("a clock that runs", [&] { return clocks() != before; });
  mend_link();
  bob.await("match_ended:RESIGNED");
  ada.await("you resigned");
}

TEST_F(ConsoleInvitations, ShowRematchOffersAsTheyStandThroughAReconnectionAndARerun) {
  const Words as_ada{"--name", "ada", "--token-file", scratch / "token"};
  Window ada{play_over_a_bad_link(as_ada + Words{"--challenge"})};
  Window bob{play({"--name", "bob", "--join", ada.await_code()})};
  bob.await("y: accept");
  bob.press({"y"});
  bob.await("to move");
  bob.press({"q", "y"});
  ada.await("r: rematch");
  ada.press({"r"});
  bob.await("They want a rematch");
  ada.press({"x"});
  bob.await_gone("They want a rematch");

  break_link("closed");
  bob.press({"r"});
  bob.await("ada is away");
  mend_link();
  ada.await("They want a rematch");

  Window again{play(as_ada)};
  again.await("bob wants a rematch");
  again.await("Last match: ada wins: bob resigned.");
  again.press({"r"});
  bob.await("to move");
  bob.await("q: resign");
}

TEST_F(ConsoleInvitations, AreJoinedAtOnceOnAServerThatCannotDescribeThem) {
  using namespace damaged_match;
  const StandIn released{StandIn::reciting({welcome, found})};
  Window window{tilebout({"play", "--server", released.address, "--join", "abc-def"})};
  window.await("Waiting for both to be ready");
}

}  // namespace
}  // namespace tilebout::testing
