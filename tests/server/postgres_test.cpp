#include "server/core/runtime/batch.hpp"
#include "server/core/storage/damage.hpp"
#include "server/store/postgres_store.hpp"
#include "tests/end_to_end/services.hpp"
#include "tests/support/fake_server.hpp"
#include "tests/support/messages.hpp"

namespace tilebout::testing {
namespace {

namespace postgres = server::postgres;

class PostgresLease : public ::testing::TestWithParam<bool> {};

INSTANTIATE_TEST_SUITE_P(InMidTransaction, PostgresLease, ::testing::Bool());

TEST_P(PostgresLease, OnceLostLetsNothingBeStored) {
  const Postgres service;
  const postgres::Database database{service.url(), postgres::Database::Use::serve};
  bool told = false;
  const postgres::Member frozen =
      join(database, postgres::Deployment::cluster, [&] { told = true; });
  const postgres::Member other = join(database, postgres::Deployment::cluster, [] {});
  const auto write = [&] {
    frozen.store->begin();
    frozen.store->add_player("ada", "hash", false, WallTime{});
  };
  if (GetParam()) write();
  other.store->begin();
  other.registry->evict(frozen.registry->self(), std::nullopt);
  other.store->commit();

  if (GetParam()) {
    EXPECT_THROW(frozen.store->commit(), server::StoreError);
  }
  EXPECT_THAT(failure_of(write), HasSubstr("lost its lease"));
  EXPECT_TRUE(told);
  EXPECT_FALSE(open_reader(database)->account_named("ada"));
}

TEST(PostgresEviction, IsNotStoppedByDamagedRows) {
  const Postgres service;
  const postgres::Database database{service.url(), postgres::Database::Use::serve};
  const NodeId dead = join(database, postgres::Deployment::cluster, [] {}).registry->self();
  database.connect(10s)->run_script(
      "INSERT INTO matches VALUES (1, 'one', 'junk', NULL, '');"
      "INSERT INTO challenges VALUES (1, 'CODE', 'junk', 0);"
      "INSERT INTO live_matches SELECT 1, id, 0 FROM nodes;"
      "INSERT INTO journal SELECT id, 1, 'junk' FROM nodes");
  const postgres::Member node = join(database, postgres::Deployment::cluster, [] {});
  node.store->begin();
  node.registry->evict(dead, std::nullopt);
  EXPECT_TRUE(damage_in(node.registry->all_live_matches().at(0).match));
  EXPECT_THAT(node.store->challenges(), IsEmpty());
  EXPECT_TRUE(damage_in(node.registry->claim("one").value().match));
  node.store->commit();
  EXPECT_EQ(node.registry->membership().beats.size(), 1);
}

TEST(PostgresEviction, MovesLongLogsInSeveralCommitsAndLetsTheNodeStoreNothingMeanwhile) {
  const Postgres service;
  const postgres::Database database{service.url(), postgres::Database::Use::serve};
  bool told = false;
  const postgres::Member slow = join(database, postgres::Deployment::cluster, [&] { told = true; });
  const auto db = database.connect(10s);
  db->run_script(
      "INSERT INTO matches SELECT n, n, '', NULL, '' FROM generate_series(1, 6) AS n;"
      "INSERT INTO live_matches SELECT number, nodes.id, 0 FROM matches, nodes");
  const std::string log(3 << 20, 'x');
  server::Batch batch;
  for (MatchNumber match = 1; match <= 6; ++match) {
    batch.add({match, 0, log, std::make_shared<Unheard>()});
  }
  batch.commit(*slow.store);

  const postgres::Member other = join(database, postgres::Deployment::cluster, [] {});
  int commits = 0;
  for (; commits < 10 && other.registry->membership().beats.size() == 2; ++commits) {
    other.store->begin();
    other.registry->evict(slow.registry->self(), 0);
    other.store->commit();
    EXPECT_THROW(server::Batch{}.commit(*slow.store), server::StoreError);
    EXPECT_TRUE(told);
  }
  EXPECT_EQ(commits, 3);
  EXPECT_EQ(db->integer("SELECT count(*) FROM matches WHERE length(log) = 3 << 20"), 6);
  EXPECT_EQ(db->integer("SELECT count(*) FROM journal"), 0);
}

TEST(PostgresConnection, HasTheDatabaseNoticeADeadMachineWithinSeconds) {
  const Postgres service;
  EXPECT_EQ(postgres::Connection(service.url(), 10s)
                .integer("SELECT current_setting('tcp_keepalives_idle')::bigint +"
                         " current_setting('tcp_keepalives_interval')::bigint *"
                         " current_setting('tcp_keepalives_count')::bigint"),
            11);
}

TEST(PostgresCommit, ChecksTheLeaseItselfOnAConnectionThatIsStillOpen) {
  const Postgres service;
  const postgres::Database database{service.url(), postgres::Database::Use::serve};
  const postgres::Member node = join(database, postgres::Deployment::cluster, [] {});
  const auto other = database.connect(10s);
  other->run_script("DELETE FROM nodes");
  EXPECT_THAT(failure_of([&] { server::Batch{}.commit(*node.store); }),
              HasSubstr("lost its lease"));
  EXPECT_EQ(other->integer("SELECT count(*) FROM journal"), 0);
}

}  // namespace
}  // namespace tilebout::testing
