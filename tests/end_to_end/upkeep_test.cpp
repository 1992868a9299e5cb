// Packing and pruning by real servers, and by the operator beside one.

#include "tests/end_to_end/either_database.hpp"
#include "tests/end_to_end/hosting.hpp"
#include "tests/end_to_end/nodes.hpp"
#include "tests/end_to_end/stored_rows.hpp"

namespace tilebout::testing {
namespace {

template <class Fixture>
class WithShortMatches : public Fixture {
 protected:
  // Returns its id.
  std::string play_a_short_match(RemotePlayer& a, RemotePlayer& b) {
    const auto table = this->started(a, b);
    for (int i = 0; i < 3; ++i) table.first.move_and_wait();
    table.first.say("{resign: {}}");
    for (RemotePlayer* player : {&a, &b}) player->await("match_ended");
    return a.match_id();
  }

  std::string play_a_short_match() {
    RemotePlayer& first = this->greeted();
    return play_a_short_match(first, this->greeted());
  }

  [[nodiscard]] HttpAnswer page(const std::string& route) const {
    return get(this->port, "/api/v1/" + route);
  }
};

using OldGames = OnEitherDatabase<WithShortMatches<Hosting>>;

INSTANTIATE_TEST_SUITE_P(On, OldGames, ::testing::Values("sqlite", "postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(OldGames, ArePackedBesideALiveMatchAndAreTheSameAfterAKillAndAnImport) {
  start();
  const Table live = started("{mode: 1, idleLimitMs: 600000}");
  const std::string finished = play_a_short_match();
  const std::string replay = page("matches/" + finished).body;
  await_packed_logs(database(), 1);
  play_out(live);
  kill();
  import_if_on_sqlite();
  restart();
  await_packed_logs(database(), 2);
  EXPECT_EQ(page("matches/" + finished).body, replay);
  EXPECT_THAT(must_run(tilebout({"verify", live.first.match_id()})), HasSubstr("Verified"));
  EXPECT_EQ(connect_to(database())->integer("SELECT usable_from FROM tilebout_schema"), 2);
}

TEST_P(OldGames, ArePrunedByTheOperatorBesideALiveMatch) {
  start();
  RemotePlayer& ada = named("ada");
  RemotePlayer& bob = named("bob");
  const std::string old = play_a_short_match(ada, bob);
  const Table live = started("{mode: 1, idleLimitMs: 600000}");
  backdate_matches(database());
  const std::string young = play_a_short_match(ada, bob);
  const auto rating = [&] {
    const v1::Rating shown = parsed<v1::Profile>(page("players/ada").body).ratings(0);
    return std::tuple{shown.value(), shown.matches(), shown.rank()};
  };
  const auto rating_before = rating();

  EXPECT_EQ(must_run(operator_command({"prune", "--older-than", "41"})),
            "pruned 0 matches and 0 runs\n");
  EXPECT_EQ(must_run(operator_command({"prune", "--older-than", "30", "--dry-run"})),
            "would prune 1 match and 0 runs\n");
  EXPECT_EQ(page("matches/" + old).status, 200);
  EXPECT_EQ(must_run(operator_command({"prune", "--older-than", "30"})),
            "pruned 1 match and 0 runs\n");

  EXPECT_EQ(page("matches/" + old).status, 404) << "though the server had it in its cache";
  EXPECT_EQ(ada.ask("{watch: {matchId: '" + old + "'}}"), "error:NOT_FOUND");
  EXPECT_EQ(page("matches/" + young).status, 200);
  EXPECT_EQ(rating(), rating_before);
  play_out(live);
  EXPECT_EQ(metric("tilebout_commit_failures_total"), 0);
}

TEST_P(OldGames, ArePrunedByTheSettingAndATournamentKeepsItsResults) {
  start();
  create("knockout", "all", slow_duels());
  RemotePlayer& ada = entered("ada");
  RemotePlayer& bob = entered("bob");
  order("start");
  for (RemotePlayer* player : {&ada, &bob}) {
    player->await("match_found");
    player->say("{ready: {}}");
  }
  ada.await("snapshot");
  concede(ada);
  await_finish();
  backdate_matches(database());
  play_a_short_match();
  const auto results = [&] {
    return page("tournaments/" + id + "?format=csv").body +
           page("tournaments/" + id + "/pairings").body;
  };
  const std::string before = results();
  ASSERT_THAT(before, HasSubstr(ada.match_id()));

  kill();
  start({"--config", scratch.write("a.conf", "prune-older-than = 30\n")});
  EXPECT_EQ(server->line_after("pruned "), "1 match and 0 runs");
  EXPECT_EQ(page("matches/" + ada.match_id()).status, 404);
  EXPECT_EQ(results(), before);
  EXPECT_EQ(parsed<v1::Profile>(page("players/bob").body).tournaments_size(), 1);
}

using OldGamesInACluster = WithShortMatches<Nodes>;

TEST_F(OldGamesInACluster, ArePrunedAndPackedByTheLobbysNodeAlone) {
  flags = flags + Words{"--prune-older-than", "30"};
  start(nodes[0]);
  start(nodes[1]);
  choose(nodes[1]);
  const std::string old = play_a_short_match();
  backdate_matches(database());
  const std::string young = play_a_short_match();
  await_packed_logs(database(), 1);
  EXPECT_EQ(page("matches/" + old).status, 404);
  EXPECT_THAT(must_run(tilebout({"verify", young})), HasSubstr("Verified"));
  EXPECT_EQ(nodes[0].process->line_after("pruned "), "1 match and 0 runs");
  EXPECT_THAT(nodes[1].process->err(), Not(HasSubstr("pruned")));
}

using PruneCommand = EndToEnd;

TEST_F(PruneCommand, NamesWhatIsWrongAndMakesNoDatabase) {
  for (const auto& [words, cause] : std::map<Words, std::string>{
           {{"prune"}, "--older-than is required"},
           {{"prune", "--older-than", "0"}, "\"0\" is not a whole number from 1 to 36500"},
           {{"prune", "--older-than", "30d"}, "\"30d\" is not a whole number"},
           {{"prune", "--older-than", "30", "--dryrun"}, "\"--dryrun\" is no option"},
           {{"prune", "--older-than", "30"}, "No such file"},
           {{"--prune-older-than", "1.5"}, "--prune-older-than: \"1.5\" is not a whole number"}}) {
    const Ran ran = run(operator_command(words));
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

}  // namespace
}  // namespace tilebout::testing
