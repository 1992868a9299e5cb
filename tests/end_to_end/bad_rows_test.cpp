// Rows that are damaged, or cannot be written, in the real databases.

#include "server/store/postgres.hpp"
#include "server/store/sqlite.hpp"
#include "tests/end_to_end/nodes.hpp"

namespace tilebout::testing {
namespace {

std::string where_id(const RemotePlayer& player) {
  return " WHERE id = '" + player.match_id() + "'";
}

class BadRows : public EndToEnd, public ::testing::WithParamInterface<bool> {
 protected:
  BadRows() {
    if (GetParam()) database_url = postgres_.emplace().url();
  }

  std::unique_ptr<server::sql::Connection> connect() {
    if (GetParam()) return std::make_unique<server::postgres::Connection>(database(), 10s);
    return std::make_unique<server::sqlite::Connection>(database(), 10s);
  }

  void run_sql(const std::string& sql) {
    GetParam() ? server::postgres::Connection{database(), 10s}.run_script(sql)
               : server::sqlite::Connection{database(), 10s}.run_script(sql);
  }

  // Kills the server with two live matches, spoils the first, and requires the second to go on.
  void expect_only_one_to_be_lost(const std::function<std::string(const RemotePlayer&)>& spoil) {
    start();
    const Table sound = started();
    sound.first.move_and_wait();
    const Table spoiled = started();
    for (int i = 0; i < 3; ++i) spoiled.first.move_and_wait();
    kill();
    run_sql(spoil(spoiled.first));
    restart();
    server->line_after("match " + spoiled.first.match_id() + " (number 2) is set aside: ");
    wait_until("one live match",
               [&] { return connect()->integer("SELECT count(*) FROM live_matches") == 1; });
    await_metric("tilebout_matches_live", 1);
    EXPECT_EQ(returned(spoiled.first).ask("{challenge: {}}"), "waiting");
    EXPECT_THAT(get(port, "/api/v1/matches/" + spoiled.first.match_id()).body,
                HasSubstr("damaged"));

    const Table back{returned(sound.first), returned(sound.second)};
    for (RemotePlayer* player : {&back.first, &back.second}) {
      while (player->next() != "snapshot") {
      }
    }
    EXPECT_EQ(back.first.position().seq, 1);
    play_out(back);
    EXPECT_LE(connect()->integer("SELECT count(*) FROM journal"), 1);
  }

 private:
  std::optional<Postgres> postgres_;
};

INSTANTIATE_TEST_SUITE_P(In, BadRows, ::testing::Bool(),
                         [](const auto& which) { return which.param ? "Postgres" : "Sqlite"; });

TEST_P(BadRows, AnOpeningThatIsCutShortCostsOnlyItsMatch) {
  expect_only_one_to_be_lost([](const RemotePlayer& player) {
    return "UPDATE matches SET opening = substr(opening, 1, 40)" + where_id(player);
  });
}

TEST_P(BadRows, AGarbledLogCostsOnlyItsMatch) {
  expect_only_one_to_be_lost([](const RemotePlayer& player) {
    return "UPDATE matches SET log = opening" + where_id(player);
  });
}

TEST_P(BadRows, AGarbledJournalRowCostsOnlyItsMatch) {
  expect_only_one_to_be_lost([](const RemotePlayer& /*the last to move*/) {
    return "UPDATE journal SET batch = substr(batch, 1, 3)"
           " WHERE id = (SELECT max(id) - 1 FROM journal)";
  });
  EXPECT_THAT(server->err() + server->out(), HasSubstr("of the table `journal` is damaged"));
}

TEST_P(BadRows, AResultThatCannotBeWrittenHoldsOnlyItsMatch) {
  start();
  const Table others = started("{mode: 1, idleLimitMs: 600000}");
  const Table table = started(named("ada"), named("bob"));
  run_sql("CREATE UNIQUE INDEX one_match_each ON played (match)");
  table.first.say("{resign: {}}");
  server->line_after("the result of match " + table.first.match_id() + " cannot be stored");
  play_out(others);
  named("cy");
  run_sql("DROP INDEX one_match_each");
  table.second.await("match_ended:RESIGNED");
  EXPECT_EQ(table.second.result().rating_changes_size(), 2);
}

TEST_P(BadRows, AKeyThatIsAlreadyThereDoesNotEvenHoldItsOwnMatch) {
  start();
  const Table table = started(named("ada"), named("bob"));
  run_sql("INSERT INTO played VALUES (1, 1, 2, NULL)");
  table.first.say("{resign: {}}");
  table.second.await("match_ended:RESIGNED");
  EXPECT_EQ(metric("tilebout_commit_failures_total"), 0);
}

TEST_P(BadRows, ADamagedFinishedMatchIsLeftOutAndItsPlayerCanStillBeDeleted) {
  start();
  RemotePlayer& ada = named("ada");
  RemotePlayer& bob = named("bob");
  std::vector<std::string> ids;
  for (int i = 0; i < 3; ++i) {
    started(ada, bob).first.say("{resign: {}}");
    for (RemotePlayer* player : {&ada, &bob}) player->await("match_ended");
    ids.push_back(ada.match_id());
  }
  run_sql(
      "UPDATE matches SET opening = substr(opening, 1, 40) WHERE number = 1;"
      "UPDATE matches SET result = substr(result, 1, 9) WHERE number = 3;"
      "UPDATE ratings SET volatility = 0, value = 1e300 WHERE player = 1");
  const auto profile = parsed<v1::Profile>(get(port, "/api/v1/players/ada").body);
  ASSERT_EQ(profile.matches_size(), 1);
  EXPECT_EQ(profile.matches(0).match().id(), ids[1]);
  EXPECT_EQ(profile.ratings(0).value(), 1500);
  EXPECT_EQ(parsed<v1::RatingHistory>(get(port, "/api/v1/history/ada").body).changes_size(), 1);
  EXPECT_EQ(get(port, "/api/v1/matches/" + ids[2]).status, 404);
  EXPECT_EQ(ada.ask("{watch: {matchId: '" + ids[0] + "'}}"), "error:NOT_FOUND");
  EXPECT_EQ(run(operator_command({"delete-player", "ada"})).status, 0);
}

class BadRowsInACluster : public Nodes {};

TEST_F(BadRowsInACluster, ADamagedLogIsSetAsideWhenItsNodeGoesAndIsListedNoMore) {
  start(nodes[0]);
  start(nodes[1]);
  choose(nodes[0]);
  RemotePlayer& near = greeted();
  choose(nodes[1]);
  RemotePlayer& far = greeted();
  started(near, far).first.move_and_wait();
  server::postgres::Connection db{database(), 10s};
  db.run_script("UPDATE matches SET log = opening");
  crash(nodes[0]);
  far.await("match_ended:ABORTED");
  nodes[1].process->line_after("match " + far.match_id() + " (number 1) is set aside: ");
  EXPECT_THAT(parsed<v1::LiveMatches>(get(port, "/api/v1/live").body).matches(), IsEmpty());
  EXPECT_EQ(far.ask("{challenge: {}}"), "waiting");
}

}  // namespace
}  // namespace tilebout::testing
