// The C++ client and the Python example, when a name or a match is lost through no fault of theirs.

#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/stand_in.hpp"

namespace tilebout::testing {
namespace {

class TakingAName : public EndToEnd {
 protected:
  TakingAName() {
    std::filesystem::create_directory(folder);
    scratch.write("lose", "");
  }

  [[nodiscard]] Words bot(const std::string& name) const {
    return tilebout({"bot", "--server", proxy.address, "--name", name, "--token-file",
                     folder + "/token", "--house", "1", "--mode", "duel"});
  }

  // Once the server has the name, and before the client has its token.
  void kill_in_the_middle(const Words& command) {
    const Process client{command};
    proxy.process.line_after("kept a welcome");
    std::filesystem::remove(scratch / "lose");
  }

  // Each is for its owner only.
  [[nodiscard]] Words files() const {
    Words names;
    for (const auto& file : std::filesystem::directory_iterator{folder}) {
      EXPECT_EQ(file.status().permissions(), std::filesystem::perms{0600});
      names.push_back(file.path().filename());
    }
    std::ranges::sort(names);
    return names;
  }

  std::string folder = scratch / "tokens";
  StandIn proxy{{"lose_welcome", std::to_string(port), scratch / "lose"}};
};

TEST_F(TakingAName, IsFinishedByTheNextRunAfterAKill) {
  start();
  kill_in_the_middle(bot("Ada"));
  EXPECT_THAT(files(), ElementsAre("token.registration-ada"));
  const std::string key = contents_of(folder + "/token.registration-ada");
  EXPECT_EQ(stranger().ask("{hello: {name: 'ada'}}"), "error:NAME_TAKEN");

  EXPECT_THAT(must_run(bot("Ada")), HasSubstr("Verified"));
  EXPECT_THAT(files(), ElementsAre("token"));

  // As after a kill between saving the token and removing the key.
  scratch.write("tokens/token.registration-ada", key);
  must_run(bot("ada"));
  EXPECT_THAT(files(), ElementsAre("token"));
}

TEST_F(TakingAName, KeepsItsKeyWhileAnotherNameUsesTheTokenFile) {
  start();
  kill_in_the_middle(bot("ada"));
  EXPECT_THAT(run(bot("no name")).err, HasSubstr("a name has 2 to 20"));
  must_run(bot("bob"));
  EXPECT_THAT(run(bot("ada")).err, HasSubstr("is that of bob"));
  EXPECT_THAT(files(), ElementsAre("token", "token.registration-ada"));
  std::filesystem::remove(folder + "/token");
  EXPECT_THAT(must_run(bot("ada")), HasSubstr("Verified"));
}

TEST_F(TakingAName, BySeveralProgramsAtOnceLeavesOneGoodToken) {
  start();
  std::filesystem::remove(scratch / "lose");
  std::list<Process> twins;
  for (int i = 0; i < 6; ++i) twins.emplace_back(bot("ada"));
  for (Process& twin : twins) {
    twin.wait();
    EXPECT_THAT(twin.err(), Not(HasSubstr("taken")));
  }
  EXPECT_THAT(must_run(bot("ada")), HasSubstr("Verified"));
  EXPECT_THAT(files(), ElementsAre("token"));
}

TEST_F(TakingAName, IsFinishedByThePythonExampleToo) {
  start();
  const Words example{"env",
                      "-C",
                      folder,
                      "/usr/bin/python3",
                      in_source("client/examples/socket_bot.py"),
                      "ws://" + proxy.address + "/ws",
                      "Sockets"};
  kill_in_the_middle(example);
  EXPECT_THAT(files(), ElementsAre("sockets.registration"));
  const Process again{example};
  await_metric("tilebout_seekers", 1);
  EXPECT_THAT(files(), ElementsAre("sockets.token"));
}

TEST_F(TakingAName, OnAServerThatKnowsNoKeysSaysWhoCanHelp) {
  const StandIn first_release{
      StandIn::reciting({"{error: {code: 'ERROR_CODE_NAME_TAKEN', message: 'it is taken'}}"})};
  const Words words{"bot", "--server", first_release.address, "--name", "ada"};
  EXPECT_EQ(error_of(words), "tilebout: it is taken\n");
  EXPECT_THAT(error_of(words), HasSubstr("operator can issue a token"));
}

using TroubledBot = EndToEnd;

TEST_F(TroubledBot, SaysThatAMatchWasSetAsideAndSeeksAgainWhetherOrNotItWasShown) {
  using namespace damaged_match;
  const std::string never_shown = welcome_back + "," + ended;
  for (const Words& script : {Words{never_shown}, Words{welcome, found, ended}}) {
    StandIn stand_in{StandIn::reciting(script)};
    Process bot{tilebout({"bot", "--server", stand_in.address})};
    stand_in.process.line_after("heard one more");
    bot.line_after("It counts for nobody.");
    bot.signal(SIGTERM);
    EXPECT_EQ(bot.wait(), 0) << bot.err();
    EXPECT_EQ(bot.out(),
              "The server set match 00ff aside as damaged. It counts for nobody.\n"
              "0 won, 0 drawn, 0 lost\n");
  }
}

using ChunkedReplay = EndToEnd;

TEST_F(ChunkedReplay, IsVerifiedWithItsNamesAndRefusedIfItIsCutShort) {
  must_run(tilebout({"arena", "--roster", scratch.write("roster", "M\xfcller,1\nBob,2\n"), "--mode",
                     "duel", "--matches", "2", "--seed", "1", "--replays", scratch.path()}));
  std::string answer = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
  for (const char byte : contents_of(scratch / "1-00001.json")) {
    answer += std::string{"1\r\n"} + byte + "\r\n";
  }
  const StandIn stand_in{{"answer", scratch.write("answer", answer + "0\r\n\r\n")}};
  const Words verify{"verify", "00ff", "--server", stand_in.address};
  EXPECT_THAT(must_run(tilebout(verify)), HasSubstr("Müller against Bob"));
  scratch.write("answer", answer);
  EXPECT_THAT(error_of(verify), HasSubstr("its answer was cut short"));
  EXPECT_THAT(error_of({"verify", "Müller\x1b.json"}), HasSubstr("cannot read Müller?.json"));
}

}  // namespace
}  // namespace tilebout::testing
