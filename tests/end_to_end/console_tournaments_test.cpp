// `tilebout play --tournament`, and an entrant in the lobby.

#include "tests/end_to_end/hosting.hpp"
#include "tests/end_to_end/window.hpp"

namespace tilebout::testing {
namespace {

class ConsoleTournaments : public Hosting {
 protected:
  void SetUp() override { start(); }

  [[nodiscard]] Words play_as(const std::string& name) const {
    return tilebout({"play", "--tournament", id, "--name", name});
  }

  [[nodiscard]] std::string opponent_of(const std::string& name) const {
    std::string found;
    wait_until("a pairing of " + name, [&] {
      const v1::Tournament now = tournament();
      for (const v1::Pairing& pairing : now.current()) {
        for (const int side : {0, 1}) {
          if (pairing.players(side).name() == name) found = pairing.players(1 - side).name();
        }
      }
      return !found.empty();
    });
    return found;
  }
};

TEST_F(ConsoleTournaments, TakeAPlayerFromAWatchedMatchToTheFinalAndNameTheWinner) {
  create("knockout", "people", slow_duels());
  Window ada{play_as("ada")};
  ada.await("It starts when the host says.");
  std::map<std::string, RemotePlayer*> others;
  for (const char* name : {"bob", "cy", "dee"}) others[name] = &entered(name);
  ada.await("4 entrants");
  order("start");
  RemotePlayer& first = *others.extract(opponent_of("ada")).mapped();
  RemotePlayer& loser = *others.begin()->second;
  RemotePlayer& finalist = *others.rbegin()->second;
  for (RemotePlayer* player : {&first, &loser, &finalist}) {
    player->await("match_found");
    player->say("{ready: {}}");
  }
  first.await("snapshot");
  ada.await("to move");
  concede(first);
  ada.await("Your next opponent is not decided yet.");
  EXPECT_THAT(ada.text(), Not(HasSubstr("rematch")));

  ada.press({"b", "x"});
  ada.await("You cannot return to a knockout. Withdraw?");
  ada.press({"n"});
  ada.await("Last match: You win");
  ada.await("1: " + tournament().current(0).players(0).name());
  ada.press({"1"});
  ada.await("to move");
  EXPECT_THAT(ada.text(), Not(HasSubstr("(you)")));

  concede(loser);
  sit_down(finalist);
  ada.await("q: resign");
  concede(finalist);
  ada.await("ada wins the tournament.");
  ada.press({"q"});
  ada.await("You are 1st of 4 with 2 points.");
  ada.expect_given_back(0);
}

TEST_F(ConsoleTournaments, PauseReturnAndResumeInAnArenaThatOutlivesTheServer) {
  create("arena", "all", slow_duels());
  order("start");
  {
    Window ada{play_as("ada")};
    ada.await("Waiting for an opponent");
    ada.press({"x"});
    ada.await("You have paused.");
    kill();
    ada.await("Reconnecting");
    ada.press({"r"});
    ada.await("You enter once the server answers.");
    restart();
    ada.await("Waiting for an opponent");
    ada.press({"q", "y"});
    ada.await("tilebout play --tournament " + id + " --name ada");
  }
  EXPECT_EQ(row_of("ada").state(), v1::ENTRANT_STATE_ACTIVE);
  Window ada{play_as("ada")};
  ada.await("Waiting for an opponent");
  ada.press({"q", "x"});
  ada.expect_given_back(0);
  EXPECT_EQ(row_of("ada").state(), v1::ENTRANT_STATE_WITHDRAWN);
}

TEST_F(ConsoleTournaments, CallAnEntrantOutOfAnotherMatchOfAnUnlistedOneWithTheBell) {
  create("round-robin", "all", slow_duels() + Words{"--unlisted"});
  {
    Window first{play_as("ada")};
    first.await("It starts when");
    first.press({"C-c"});
    first.expect_given_back(0);
  }
  RemotePlayer& bob = entered("bob");
  Window ada{tilebout(Words{"play", "--name", "ada", "--house", "1"} + slow_duels())};
  ada.tmux({"set-hook", "-g", "alert-bell", "set -g @rung yes"});
  ada.await("to move");
  order("start");
  ada.await("Friday cup. bob is waiting for you. You forfeit in");
  EXPECT_EQ(ada.tmux({"display", "-p", "#{@rung}"}), "\n");
  ada.press({"q", "y"});
  sit_down(bob);
  ada.await("Duel, tournament");
  wait_until("the bell", [&] { return ada.tmux({"display", "-p", "#{@rung}"}) == "yes\n"; });
  concede(bob);
  ada.await("ada wins the tournament.");
  ada.press({"b", "o"});
  ada.await("1-6: house bot");
}

TEST_F(ConsoleTournaments, ShowTheScoreOfASeriesAndThatItWasWonByForfeit) {
  create("knockout", "all", slow_duels() + Words{"--first-to", "2"});
  RemotePlayer& bob = entered("bob");
  Window ada{play_as("ada")};
  await_entrants(2);
  order("start");
  sit_down(bob);
  concede(bob);
  sit_down(bob);
  ada.await("Series 1-0, first to 2");
  hang_up(bob);
  ada.press({"q", "y"});
  ada.await("Level at 1-1, first to 2.");
  ada.await("Waiting for bob, who forfeits in");
  ada.press({"b"});
  ada.await("ada waits for bob");
  order("remove", {"bob"});
  ada.await("You win against bob by forfeit.");
  ada.await("ada wins the tournament.");
}

TEST_F(ConsoleTournaments, WithdrawAGuestWhoQuitsAndRefuseAWrongId) {
  create("swiss", "all", {});
  Window guest{tilebout({"play", "--tournament", "http://" + address() + "/#/t/" + id})};
  guest.await("1 entrant.");
  guest.press({"q"});
  guest.await("A guest cannot come back.");
  guest.press({"y"});
  guest.expect_given_back(0);
  EXPECT_EQ(tournament().entrants(), 0);

  Window lost{tilebout({"play", "--tournament", "ZZZZZZZZ"})};
  lost.await("cannot enter ZZZZZZZZ: there is no such tournament");
  lost.expect_given_back(1);
}

}  // namespace
}  // namespace tilebout::testing
