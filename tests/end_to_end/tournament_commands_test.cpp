// `tilebout tournament`.

#include "tests/end_to_end/hosting.hpp"
#include "tests/end_to_end/stand_in.hpp"

namespace tilebout::testing {
namespace {

class TournamentCommands : public Hosting {
 protected:
  void SetUp() override { start(); }
};

TEST_F(TournamentCommands, CreatePrintsTheIdAndTheLinksAndKeepsAllSettings) {
  const std::string out = create("swiss", "people",
                                 {"--rounds", "4", "--first-to", "2", "--rated", "--unlisted",
                                  "--mode", "duel", "--starts-in", "90"},
                                 "金曜日の大会");
  const std::string link = "http://" + address() + "/#/t/" + id;
  EXPECT_THAT(id, ::testing::MatchesRegex("[A-Z0-9]{8}"));
  EXPECT_THAT(out, ::testing::AllOf(HasSubstr(link + "\n"), HasSubstr(link + "/screen\n"),
                                    HasSubstr("tournament start " + id + " --name host")));
  EXPECT_EQ(tournament().rounds(), 4);
  EXPECT_NEAR(tournament().starts_in_ms(), 90 * 60'000, 60'000);
  EXPECT_THAT(must_run(tilebout({"tournament", "show", link + "/screen"})),
              HasSubstr("金曜日の大会\nSwiss for people: Duel, first to 2, rated, unlisted."));
  EXPECT_THAT(must_run(tilebout({"tournament", "list"})), Not(HasSubstr(id)));

  create("arena", "all", {"--minutes", "0.5"});
  EXPECT_EQ(tournament().settings().duration_ms(), 30'000);
  EXPECT_THAT(must_run(tilebout({"tournament", "list", "--state", "open"})), HasSubstr(id));
  EXPECT_THAT(must_run(tilebout({"tournament", "list", "--state", "running"})), Not(HasSubstr(id)));
}

TEST_F(TournamentCommands, ManageATournamentWithoutDisturbingTheHostsOwnMatch) {
  create("swiss", "all", slow_duels());
  Process host{bot("host")};
  RemotePlayer& bob = entered("bob");
  entered("cy");
  await_entrants(3);
  order("remove", {"cy"});
  EXPECT_NE(row_of("cy").state(), v1::ENTRANT_STATE_ACTIVE);
  order("cancel");
  EXPECT_EQ(host.wait(), 0) << host.err();

  create("arena", "all", slow_duels());
  bob.say("{enterTournament: {tournamentId: '" + id + "'}}");
  Process again{bot("host")};
  order("start");
  sit_down(bob);
  order("hold");
  EXPECT_TRUE(tournament().held());
  order("resume");
  EXPECT_FALSE(tournament().held());
  order("leave");
  EXPECT_EQ(row_of("host").state(), v1::ENTRANT_STATE_WITHDRAWN);
  order("finish");
  concede(bob);
  await_finish();
  EXPECT_EQ(again.wait(), 0) << again.err();
  EXPECT_THAT(again.err(), Not(HasSubstr("connection lost")));
  EXPECT_THAT(shown(), HasSubstr("host wins the tournament."));
}

TEST_F(TournamentCommands, NameTheCauseOfEachRefusal) {
  create("knockout", "people", {});
  const Words creating{"tournament", "create", "--name", "host", "--title", "T"};
  for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
           {{"tournament", "create", "--title", "T"}, "--name is required"},
           {creating + Words{"--format", "league"}, "is not arena, swiss"},
           {creating + Words{"--minutes", "5"}, "only for --format arena"},
           {creating + Words{"--format", "arena", "--minutes", "0.001"}, "at least one second"},
           {creating + Words{"--format", "knockout", "--rounds", "3"}, "only for --format swiss"},
           {creating + Words{"--format", "arena", "--first-to", "2"}, "no use for --first-to"},
           {creating + Words{"--rated"}, "needs --for people"},
           {{"tournament", "create", "--name", "host", "--title", "a\033[2Jb"}, "title"},
           {{"tournament", "create", "--name", "host", "--title", "\xff"}, "not UTF-8"},
           {{"tournament", "start", id, "--name", "bob"}, "host"},
           {{"tournament", "start", id, "--name", "host"}, "entrants"},
           {{"tournament", "start", "ZZZZZZZZ", "--name", "host"}, "no such tournament"},
           {{"tournament", "remove", id, "bob", "--name", "host"}, "nobody called \"bob\""},
           {{"tournament", "leave", id, "--name", "bob"}, "nobody called \"bob\""},
           {{"tournament", "show", "ZZZZZZZZ"}, "no such tournament"},
           {{"tournament", "show", "..."}, "no tournament's id"},
           {{"bot", "--tournament", id}, "not for bots"},
           {{"bot", "--tournament", "ZZZZZZZZ"}, "no such tournament"},
           {{"bot", "--tournament", id, "--matches", "2"}, "excludes"},
           {{"play", "--tournament", id, "--house", "1"}, "excludes"}}) {
    EXPECT_THAT(error_of(words), HasSubstr(cause));
  }
}

TEST_F(TournamentCommands, SayThatAServerOfTheFirstReleaseHasNoTournaments) {
  const StandIn released{StandIn::reciting({"{welcome: {player: {name: 'ada'}, token: 't'}}"})};
  EXPECT_THAT(error_of({"bot", "--tournament", "A", "--server", released.address}),
              HasSubstr("too old for tournaments"));
  EXPECT_THAT(error_of({"tournament", "start", "A", "--name", "ada", "--server", released.address}),
              HasSubstr("too old for tournaments"));
}

}  // namespace
}  // namespace tilebout::testing
