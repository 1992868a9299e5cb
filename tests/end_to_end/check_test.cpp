// `tilebout-server check`.

#include <map>

#include "tests/compat/released_files.hpp"
#include "tests/end_to_end/either_database.hpp"
#include "tests/end_to_end/hosting.hpp"
#include "tests/end_to_end/remote_run.hpp"
#include "tests/end_to_end/stored_rows.hpp"

namespace tilebout::testing {
namespace {

class CheckCommand : public Hosting {
 protected:
  // Requires that no file of the scratch folder comes, goes or changes.
  Ran check_untouched(const Words& flags = {}) {
    const auto files = [&] {
      std::map<std::string, std::string> all;
      for (const auto& file : std::filesystem::recursive_directory_iterator{scratch.path()}) {
        if (file.is_regular_file()) all[file.path()] = contents_of(file.path());
      }
      return all;
    };
    const auto before = files();
    Ran ran = run(operator_command(flags + Words{"check"}));
    EXPECT_TRUE(files() == before) << "a file was made or changed";
    return ran;
  }

  void stop() {
    server->signal(SIGTERM);
    server->wait();
    server.reset();
  }
};

TEST_F(CheckCommand, ChangesNoFileAfterAKillOrAStopAndSeesWhatIsOnlyInTheLog) {
  database_url = scratch / "100% odd?#.db";
  const auto expect_one_match = [&](const char* when) {
    const Ran ran = check_untouched();
    EXPECT_EQ(ran.status, 0) << when << ran.err;
    EXPECT_THAT(ran.out, HasSubstr("matches: 1 (1 live, 0 packed)\n")) << when;
  };
  start();
  started().first.move_and_wait();
  kill();
  expect_one_match("after a kill");
  ASSERT_TRUE(std::filesystem::remove(database() + "-shm"));
  expect_one_match("with a log and no index");
  restart();
  stop();
  ASSERT_FALSE(std::filesystem::exists(database() + "-wal"));
  expect_one_match("after a stop");
}

TEST_F(CheckCommand, ReadsTheLastReleasesFileAndDoesNotMigrateIt) {
  copy_released_file("sqlite.db", database());
  const Ran ran = check_untouched();
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("schema: version 1, which a start migrates to "));
  EXPECT_THAT(ran.out, HasSubstr("matches: 10 (4 live, 0 packed)\n"));
}

TEST_F(CheckCommand, MakesNoSchemaInPostgresAndDoesNotMigrateTheLastReleases) {
  const Postgres postgres;
  database_url = postgres.url();
  EXPECT_THAT(check_untouched().err, HasSubstr("its schema is missing"));
  must_run({Postgres::program("psql"), "-v", "ON_ERROR_STOP=1", "-f", released_file("postgres.sql"),
            postgres.url()});
  EXPECT_THAT(must_run(operator_command({"check"})), HasSubstr("matches: 10 (4 live, 0 packed)\n"));
  EXPECT_EQ(connect_to(database())->integer("SELECT version FROM tilebout_schema"), 1);
}

TEST_F(CheckCommand, FailsForADatabaseThatIsMissingForeignNewerOrBroken) {
  const auto cause = [&] {
    const Ran ran = check_untouched();
    EXPECT_EQ(ran.status, 1);
    return ran.err;
  };
  EXPECT_THAT(cause(), HasSubstr("No such file"));
  scratch.write("tilebout.db", "Dear diary");
  EXPECT_THAT(cause(), HasSubstr("not a Tilebout database"));

  std::string bytes = contents_of(released_file("sqlite.db"));
  scratch.write("tilebout.db", bytes);
  change_rows(database(), "PRAGMA user_version = 99");
  EXPECT_THAT(cause(), HasSubstr("version 99, from a newer release"));
  constexpr std::size_t page = 4'096;
  scratch.write("tilebout.db", bytes.replace(4 * page, page, page, 'x'));
  EXPECT_THAT(cause(), ::testing::ContainsRegex("damaged|malformed"));
}

TEST_F(CheckCommand, ReadsEveryFileThatTheConfigNames) {
  copy_released_file("sqlite.db", database());
  const std::string cert = certify(scratch, "cert", "IP:127.0.0.1");
  const auto check_with = [&](const std::string& key, const std::string& weights) {
    return check_untouched(
        {"--config", scratch.write("a.conf", "tls-cert = " + cert + "\ntls-key = " + key +
                                                 "\nhouse-weights = " + weights)});
  };
  const Ran good = check_with(cert + ".key", released_file("small.weights"));
  EXPECT_EQ(good.status, 0) << good.err;
  EXPECT_THAT(good.out, HasSubstr("settings: usable\n"));

  const Ran bad = check_with(scratch / "lost.key", cert);
  EXPECT_EQ(bad.status, 1);
  EXPECT_THAT(bad.err, HasSubstr("cannot use --tls-key"));
  EXPECT_THAT(bad.err, HasSubstr("cannot use --house-weights"));
  EXPECT_THAT(check_untouched({"--config", scratch.write("a.conf", "lisen = 1")}).err,
              HasSubstr("is it meant for --listen?"));
}

TEST_F(CheckCommand, ReadsTheFilesForNatsAndNeedsNoNatsServer) {
  const Postgres postgres;
  database_url = postgres.url();
  start();
  stop();
  const std::string cert = certify(scratch, "cert", "IP:127.0.0.1");
  const Words nats{"--nats", "tls://127.0.0.1:" + std::to_string(reserve_port())};
  const Ran good = check_untouched(
      nats + Words{"--nats-ca", cert, "--nats-cert", cert, "--nats-key", cert + ".key"});
  EXPECT_EQ(good.status, 0) << good.err;
  for (const char* flag : {"--nats-ca", "--nats-credentials"}) {
    const Ran bad = check_untouched(nats + Words{flag, scratch / "lost"});
    EXPECT_EQ(bad.status, 1);
    EXPECT_THAT(bad.err, HasSubstr(std::string{"cannot use "} + flag));
  }
}

using CheckedRows = OnEitherDatabase<CheckCommand>;

INSTANTIATE_TEST_SUITE_P(On, CheckedRows, ::testing::Values("sqlite", "postgres"),
                         [](const auto& which) { return which.param; });

TEST_P(CheckedRows, AreListedBesideARunningServerIfTheyAreSetAsideOrDamaged) {
  start();
  const std::string aside = started().first.match_id();
  const Table finished = started();
  finished.first.say("{resign: {}}");
  finished.second.await("match_ended");
  RemoteRun solo{named("ada")};
  solo.play(3);
  const std::string run_id = solo.id();
  solo.give_up();
  create("knockout", "all", slow_duels());
  EXPECT_THAT(must_run(operator_command({"check"})),
              ::testing::EndsWith("runs: 1\ntournaments: 1\nset aside or damaged: 0\n"));

  order("cancel");
  kill();
  change_rows(database(), "UPDATE matches SET log = opening");
  change_rows(database(), "DELETE FROM run_parts");
  change_rows(database(), "UPDATE tournaments SET details = substr(details, 1, 3)");
  restart();
  wait_until("the match to be set aside", [&] {
    return connect_to(database())->integer("SELECT count(*) FROM live_matches") == 0;
  });
  const Table live = started("{mode: 1, idleLimitMs: 600000}");

  const Ran ran = run(operator_command({"check"}));
  EXPECT_EQ(ran.status, 2) << ran.err;
  for (const std::string& line :
       Words{"match " + aside + " (number 1) was set aside\n",
             "match " + finished.first.match_id() + " (number 2) is damaged: its log ",
             "run " + run_id + " (number 1) is damaged: its log is not that of its row\n",
             "tournament " + id + " (number 1) is damaged: its settings cannot be read\n",
             "set aside or damaged: 4\n"}) {
    EXPECT_THAT(ran.out, HasSubstr(line));
  }
  play_out(live);
}

}  // namespace
}  // namespace tilebout::testing
