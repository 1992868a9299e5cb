// Renaming, blocked names, shut-outs and invitations, as an operator uses them.

#include "tests/end_to_end/either_database.hpp"
#include "tests/end_to_end/hosting.hpp"
#include "tests/end_to_end/window.hpp"

namespace tilebout::testing {
namespace {

using ::testing::ContainsRegex;

class Moderator : public OnEitherDatabase<Hosting> {
 protected:
  std::string command(const Words& words) const {
    return must_run(operator_command(words));
  }  // NOLINT(*nodiscard)

  [[nodiscard]] std::string refusal(const Words& words) const {
    const Ran ran = run(operator_command(words));
    EXPECT_EQ(ran.status, 1) << ran.out;
    return ran.err;
  }

  [[nodiscard]] std::string page(const std::string& route) const {
    return get(port, "/api/v1/" + route).body;
  }

  std::string answer_to_hello(const std::string& hello, const std::string& from) {
    return stranger({.from = from}).ask("{hello: " + hello + "}");
  }
};

INSTANTIATE_TEST_SUITE_P(On, Moderator, ::testing::Values("sqlite", "postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(Moderator, RenamesAPlayerEverywhereAndKeepsTheOldNameOut) {
  start(with_rare_pings());
  create("swiss", "all", slow_duels());
  RemotePlayer& rude = entered("Rude99");
  RemotePlayer& bob = named("bob");
  concede(started(rude, bob).first);
  const std::string finished = rude.match_id();
  for (RemotePlayer* player : {&rude, &bob}) {
    if (player->match().result() == std::nullopt) player->await("match_ended");
  }
  ASSERT_THAT(page("matches/" + finished), HasSubstr("Rude99"));
  started(rude, bob);

  EXPECT_EQ(command({"rename-player", "rude99", "Ada"}), "renamed rude99 to Ada\n");
  for (const std::string& route : Words{"matches/" + finished, "live", "players/bob", "players/ada",
                                        "leaderboard/race", "tournaments/" + id}) {
    EXPECT_THAT(page(route), ::testing::AllOf(HasSubstr("\"Ada\""), Not(HasSubstr("Rude99"))))
        << route;
  }
  EXPECT_THAT(must_run(tilebout({"verify", finished})), ContainsRegex("Ada.*Verified"));
  bob.await("presence");
  EXPECT_EQ(bob.match().info().players(index_of(rude.seat())).name(), "Ada");
  RemotePlayer& spectator = greeted("{wantsStatus: true}");
  spectator.say("{watch: {matchId: '" + bob.match_id() + "'}}");
  spectator.say("{followTournament: {tournamentId: '" + id + "'}}");
  while (spectator.bytes_heard().find("standings") == std::string::npos) spectator.next();
  EXPECT_THAT(spectator.bytes_heard(), Not(HasSubstr("Rude99")));
  EXPECT_EQ(returned(rude).last("welcome").welcome().player().name(), "Ada");

  EXPECT_THAT(command({"players", "RUDE"}),
              ContainsRegex("Ada +person +[-0-9]{10} +1  formerly Rude99\n$"));
  EXPECT_EQ(command({"rename-player", "rude99", "Ada"}), "renamed rude99 to Ada\n") << "a repeat";
  EXPECT_THAT(refusal({"ban", "Rude99"}), HasSubstr("who is now Ada"));
  EXPECT_THAT(refusal({"rename-player", "bob", "ADA"}), HasSubstr("is taken"));
  EXPECT_THAT(refusal({"rename-player", "bob", "rude99"}), HasSubstr("stays unavailable"));
  EXPECT_THAT(refusal({"rename-player", "bob", "b"}), HasSubstr("2 to 20"));
  command({"delete-player", "Ada"});
  kill();
  import_if_on_sqlite();
  restart();
  EXPECT_EQ(stranger().ask("{hello: {name: 'RUDE99'}}"), "error:NAME_TAKEN");
}

TEST_P(Moderator, ChangesLetterCaseAndGivesAFormerNameBackAndTheConsoleFollows) {
  start();
  const auto play_as = [&](const char* name) {
    return must_run(
        tilebout({"bot", "--name", name, "--house", "1", "--mode", "race", "--target", "16"}));
  };
  play_as("ada");
  command({"rename-player", "ada", "Ada"});
  EXPECT_THAT(command({"players"}), Not(HasSubstr("formerly")));
  command({"rename-player", "ada", "Eve"});
  play_as("ada");
  play_as("eve");
  command({"rename-player", "eve", "Ada"});
  EXPECT_EQ(parsed<v1::Profile>(page("players/ada")).matches_size(), 3);
  EXPECT_THAT(page("players/ada"), Not(HasSubstr("\"Eve\"")));
  EXPECT_EQ(command({"players", "%"}), "no player has that in their name\n");
}

TEST_P(Moderator, ShutsOutAGuestAndTheNewcomersAtTheirAddress) {
  start(with_rare_pings());
  const std::string there = "127.0.9.1";
  RemotePlayer& guest = greeted("{}", {.from = there});
  const std::string token = greeted("{name: 'ada'}", {.from = there}).token();
  const std::string name = guest.last("welcome").welcome().player().name();
  command({"shut-out", name, "--minutes", "30"});
  EXPECT_EQ(guest.next(), "error:BANNED");
  EXPECT_THAT(guest.error().message(), HasSubstr("for another 30 min"));
  wait_until("the address", [&] { return answer_to_hello("{}", there) == "error:BANNED"; });
  EXPECT_EQ(answer_to_hello("{name: 'again'}", there), "error:BANNED");
  EXPECT_EQ(get(port, "/api/v1/players/again").status, 404);
  EXPECT_EQ(answer_to_hello("{token: '" + guest.token() + "'}", "127.0.9.2"), "error:BANNED");
  EXPECT_EQ(answer_to_hello("{token: '" + token + "'}", there), "welcome");
  EXPECT_EQ(answer_to_hello("{name: 'elsewhere'}", "127.0.9.2"), "welcome");
  EXPECT_THAT(command({"shut-outs"}), HasSubstr("at the address of guest"));
  EXPECT_THAT(command({"shut-outs"}) + server->err(), Not(HasSubstr(there)));

  command({"let-in", name});
  wait_until("the end", [&] { return answer_to_hello("{}", there) == "welcome"; });
  EXPECT_EQ(command({"shut-outs"}), "nobody is shut out\n");
  EXPECT_THAT(refusal({"let-in", name}), HasSubstr("not shut out"));
}

TEST_P(Moderator, ShutsOutEverybodyAtAnAddressThroughARestart) {
  start(with_rare_pings());
  RemotePlayer& ada = greeted("{name: 'ada'}", {.from = "127.0.9.1"});
  command({"shut-out", "127.0.9.1"});
  EXPECT_EQ(ada.next(), "error:BANNED");
  EXPECT_THAT(server->err(), Not(HasSubstr("127.0.9.1")));
  kill();
  restart();
  stranger({.from = "127.0.9.1"}).say("{hello: {}}");
  const std::string hello = "{token: '" + ada.token() + "'}";
  wait_until("the refusal", [&] { return answer_to_hello(hello, "127.0.9.1") == "error:BANNED"; });
  EXPECT_EQ(answer_to_hello(hello, "127.0.9.2"), "welcome");
  EXPECT_THAT(command({"shut-out", "2001:DB8::7"}), HasSubstr("2001:db8::/64 is shut out"));
  command({"let-in", "2001:db8::/64"});
  EXPECT_THAT(refusal({"shut-out", "ada"}), HasSubstr("`ban` is for a player"));
}

using Community = Hosting;

TEST_F(Community, RefusesBlockedWordsInNewNamesAndTitlesAndReadsThemAgain) {
  const std::string file =
      scratch.write("words", "\xef\xbb\xbf# Ours\r\n\r\n\"Turnip\",\r\nÄRGER\r\n");
  start({"--blocked-names", file});
  const auto answer_to_name = [&](const std::string& name) {
    return stranger().ask("{hello: {name: '" + name + "'}}");
  };
  for (const char* name : {"xX_TUR-nip_Xx", "admin", "House_bot_5", "Guest4821"}) {
    EXPECT_EQ(answer_to_name(name), "error:BAD_NAME") << name;
  }
  EXPECT_THAT(error_of({"tournament", "create", "--name", "host", "--title", "Viel ärger"}),
              HasSubstr("that title has a word"));
  const std::string token = named("carrot").token();

  scratch.write("words", "carrot\n");
  server->signal(SIGHUP);
  server->line_after("1 blocked words");
  EXPECT_EQ(answer_to_name("Carrots"), "error:BAD_NAME");
  EXPECT_EQ(answer_to_name("turnip"), "welcome");
  greeted("{name: 'carrot', token: '" + token + "'}");

  scratch.write("words", "one\ntwo, three\n");
  server->signal(SIGHUP);
  EXPECT_THAT(server->line_after("the old blocked words stay"), HasSubstr("line 2: put each word"));
  EXPECT_EQ(answer_to_name("Carrots"), "error:BAD_NAME");
  EXPECT_THAT(run(operator_command({"--blocked-names", file, "check"})).err, HasSubstr("line 2"));
  EXPECT_THAT(run(operator_command({"--blocked-names", scratch / "none"})).err,
              HasSubstr("No such file"));
}

TEST_F(Community, LetsAnyNameInWithoutThatOption) {
  start();
  named("admin");
}

TEST_F(Community, LetsInOnlyThoseWithItsCodeAndShowsItsNameAndNotice) {
  start({"--invitation-code", "Hill-School-2027", "--server-name", "École <b>", "--notice",
         "The final is on Friday."});
  const auto status_of = [&](const std::string& target, const std::string& fields) {
    return answer_to(port, "GET " + target + " HTTP/1.0\r\n" + fields + "\r\n").status;
  };
  for (const char* target :
       {"/api/v1/live", "/api/v1/live/", "/%61pi/v1/live", "/api/v1/runs/1/review", "/ws"}) {
    EXPECT_EQ(status_of(target, "Cookie: tilebout_invitation=wrong\r\n"), 403) << target;
  }
  EXPECT_EQ(answer_to(port, "POST /api/v1/reviews HTTP/1.0\r\nContent-Length: 2\r\n\r\n{}").status,
            403);
  EXPECT_THAT(failure_of([&] { stranger(); }), HasSubstr("invitation code"));
  for (const char* target :
       {"/", "/healthz", "/api/v1/server", "/api/v1/live?invitation=hillschool2027"}) {
    EXPECT_EQ(status_of(target, ""), 200) << target;
  }
  EXPECT_EQ(status_of("/api/v1/live", "Cookie: a=b; tilebout_invitation=HILL-school-2027; c=d\r\n"),
            200);

  EXPECT_THAT(error_of({"bot", "--house", "1"}), HasSubstr("give it with --invitation"));
  EXPECT_THAT(error_of({"leaderboard", "--invitation", "nonsense"}),
              HasSubstr("not the invitation code"));
  must_run(tilebout(
      {"leaderboard", "--invitation", "http://" + address() + "/#/invite/hill-school-2027"}));
  EXPECT_THAT(error_of({"leaderboard", "--invitation", "nonsense"}),
              HasSubstr("not the invitation code"));
  const Ran ran = run(tilebout({"bot", "--house", "1", "--mode", "race", "--target", "16"}));
  EXPECT_THAT(ran.err + ran.out, ContainsRegex("notice: The final is on Friday.*Verified"));
  EXPECT_THAT(Window{tilebout({"play"})}.await("École <b>"), HasSubstr("The final is on Friday."));
  must_run(tilebout({"load", "--players", "2", "--seconds", "0.1"}));

  EXPECT_THAT(run(operator_command({"--invitation-code", "short"})).err, HasSubstr("8 to 64"));
  EXPECT_THAT(run(operator_command({"--notice", std::string(301, 'x')})).err,
              HasSubstr("at most 300"));
  scratch.write("cut.conf", "notice = The final is in room #12\n");
  EXPECT_THAT(run(operator_command({"--config", scratch / "cut.conf", "check"})).err,
              HasSubstr("line 1: notice has a #: put the text in quotes"));
  scratch.write("named.conf", "Server_Name = Class #4\n");
  EXPECT_THAT(run(operator_command({"--config", scratch / "named.conf", "check"})).err,
              HasSubstr("line 1: Server_Name has a #: put the text in quotes"));
  scratch.write("whole.conf", "notice = \"The final is in room #12\" # until Friday\n");
  must_run(operator_command({"--config", scratch / "whole.conf", "check"}));
  EXPECT_THAT(run(operator_command({"ban", "Guest 1782"})).err, HasSubstr("with shut-out"));
}

}  // namespace
}  // namespace tilebout::testing
