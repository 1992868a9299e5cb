#include "server/store/postgres.hpp"

#include <regex>

#include "tests/end_to_end/fixture.hpp"
#include "tests/end_to_end/services.hpp"

namespace tilebout::testing {
namespace {

// One server, with no NATS.
class OnPostgres : public EndToEnd {
 protected:
  Table rated_match() {
    RemotePlayer& ada = named("ada");
    return started(ada, named("bob"));
  }

  Table come_back(Table table) {
    const Table again{returned(table.first), returned(table.second)};
    for (RemotePlayer* player : {&again.first, &again.second}) {
      while (player->next() != "snapshot") {
      }
    }
    EXPECT_EQ(again.first.position().boards, table.first.position().boards);
    return again;
  }

  std::string all_pages() const {
    return get(port, "/api/v1/players/ada").body + get(port, "/api/v1/live").body +
           get(port, "/api/v1/leaderboard/race").body;
  }

  Postgres postgres;
};

TEST_F(OnPostgres, AMatchOutlivesTheServerAndThenTheDatabase) {
  database_url = postgres.url();
  start();
  const Table before = rated_match();
  before.first.move_and_wait();
  kill();
  restart();
  const Table table = come_back(before);

  RemotePlayer& late = greeted();
  postgres.stop();
  EXPECT_EQ(late.ask("{watch: {matchId: 'ended'}}"), "error:UNAVAILABLE");
  EXPECT_EQ(late.next(), "closed") << "so that it asks again";
  table.first.move();
  table.second.await("hold:STORAGE");
  postgres.start();
  for (RemotePlayer* player : {&table.first, &table.second}) player->await("snapshot");
  play_out(table);
  EXPECT_EQ(table.first.result().rating_changes_size(), 2);
}

TEST_F(OnPostgres, ImportBringsAllOfAFile) {
  start();
  const Table first = rated_match();
  play_out(first);
  const Table live = started(first.first, first.second);
  live.first.move_and_wait();
  RemotePlayer& guest = greeted();
  guest.ask("{challenge: {}}");
  guest.ask("{ping: {}}");
  const std::string banned = named("cy").token();
  named("dee");
  must_run(operator_command({"ban", "cy"}));
  must_run(operator_command({"delete-player", "dee"}));
  const std::string pages = all_pages();

  const std::string file = database();
  database_url = postgres.url();
  EXPECT_THAT(run(operator_command({"import", file})).err, HasSubstr("in use by another"));
  kill();
  EXPECT_THAT(run(operator_command({"import", file + "x"})).err, HasSubstr("there is no file"));
  EXPECT_EQ(must_run(operator_command({"import", file})), "imported 3 players and 2 matches\n");
  EXPECT_THAT(run(operator_command({"import", file})).err, HasSubstr("import into a new one"));

  restart();
  const auto without_deviations = [](const std::string& text) {
    return std::regex_replace(text, std::regex{R"("deviation":[0-9.]+)"}, "");
  };
  EXPECT_EQ(without_deviations(all_pages()), without_deviations(pages)) << "which grow with time";
  RemotePlayer& host = returned(guest);
  host.await("waiting");
  EXPECT_EQ(host.code(), guest.code());
  EXPECT_EQ(stranger().ask("{hello: {token: '" + banned + "'}}"), "error:BANNED");
  const Table table = come_back(live);
  play_out(table);
  play_out(started(table.first, named("eve")));
  EXPECT_EQ(
      server::postgres::Connection(postgres.url(), 10s).integer("SELECT max(id) FROM players"), 5);
}

TEST_F(OnPostgres, TheOperatorsCommandsWorkAndPgDumpIsTheBackup) {
  database_url = postgres.url();
  EXPECT_THAT(run(operator_command({"ban", "ada"})).err, HasSubstr("start this release's server"));
  start();
  const Table done = rated_match();
  play_out(done);
  const Table live = started(done.first, done.second);
  live.first.move_and_wait();
  EXPECT_THAT(run(operator_command({"backup", scratch / "copy"})).err, HasSubstr("pg_dump"));
  const std::string dump = must_run({Postgres::program("pg_dump"), postgres.url()});

  must_run(operator_command({"delete-player", "Bob"}));
  EXPECT_THAT(all_pages(),
              ::testing::AllOf(HasSubstr("Deleted player"), Not(HasSubstr("\"bob\""))));
  std::string token = must_run(operator_command({"new-token", "ada"}));
  token.pop_back();
  greeted("{token: '" + token + "'}");

  must_run({Postgres::program("psql"), postgres.url(), "-c", "CREATE DATABASE restored"});
  database_url = postgres.url("tilebout", "restored");
  must_run({Postgres::program("psql"), "-v", "ON_ERROR_STOP=1", *database_url}, dump);
  restart();
  play_out(come_back(live));
}

TEST_F(OnPostgres, AStopDoesNotWaitForAnotherNodesMigration) {
  database_url = postgres.url();
  server::postgres::Connection other{postgres.url(), 10s};
  other.integer("SELECT pg_advisory_lock(x'54696c6500000001'::bigint)");
  Process waiting{operator_command({"--listen", "127.0.0.1:0"})};
  wait_until("the wait",
             [&] { return other.integer("SELECT 1 FROM pg_locks WHERE NOT granted").has_value(); });
  waiting.signal(SIGTERM);
  EXPECT_EQ(waiting.wait(), 0);
}

TEST_F(OnPostgres, AMigrationMayTakeLongerThanAnyCallToNats) {
  database_url = postgres.url();
  const Nats nats;
  server::postgres::Connection other{postgres.url(), 10s};
  other.integer("SELECT pg_advisory_lock(x'54696c6500000001'::bigint)");
  Process waiting{operator_command({"--listen", address(), "--nats", nats.url()})};
  wait_until("a long wait", [&] {
    const bool long_enough =
        other.integer("SELECT 1 FROM pg_locks WHERE clock_timestamp() - waitstart > '12s'")
            .has_value();
    return long_enough || !waiting.running();
  });
  other.integer("SELECT pg_advisory_unlock_all()");
  EXPECT_THAT(waiting.line_after("listening on"), HasSubstr(address()));
}

TEST_F(OnPostgres, ANewerSchemaIsUsedOnlyIfItAllowsThisRelease) {
  database_url = postgres.url();
  start();
  kill();
  server::postgres::Connection newer{postgres.url(), 10s};
  newer.run_script("UPDATE tilebout_schema SET version = 99");
  restart();
  named("ada");
  kill();
  EXPECT_EQ(newer.integer("SELECT version FROM tilebout_schema"), 99);
  newer.run_script("UPDATE tilebout_schema SET usable_from = 98");
  EXPECT_THAT(run(operator_command({})).err, HasSubstr("version 99, from a newer release"));
}

}  // namespace
}  // namespace tilebout::testing
