#include "server/store/postgres_database.hpp"

#include <spdlog/spdlog.h>

#include "server/core/base/startup_error.hpp"
#include "server/core/base/tokens.hpp"
#include "server/store/postgres_schema.hpp"

namespace tilebout::server::postgres {
namespace {

// Advisory locks, which are for one database each: "Tile", and a number.
constexpr std::int64_t migration_lock = 0x54696c65'00000001;
constexpr std::int64_t serving_lock = 0x54696c65'00000002;

constexpr std::string_view lock_not_available = "55P03";

// For another node's migration.
constexpr std::chrono::minutes migration_patience{10};

// From the catalog itself, since a lookup by name may be older than the wait for the lock.
std::int64_t version_of(Connection& db) {
  const auto found = db.integer(
      "SELECT 1 FROM pg_tables WHERE tablename = 'tilebout_schema'"
      " AND schemaname = ANY (current_schemas(false))");
  return found ? db.integer("SELECT version FROM tilebout_schema").value_or(0) : 0;
}

void bring_up_to_date(Connection& db, Database::Use use) {
  db.run("BEGIN ISOLATION LEVEL READ COMMITTED");
  db.run("SET LOCAL idle_in_transaction_session_timeout = '3s'");
  db.run("SELECT pg_advisory_xact_lock(?)", migration_lock);
  const std::int64_t found = version_of(db);
  const bool too_new = found > schema_version &&
                       db.integer("SELECT usable_from FROM tilebout_schema") > schema_version;
  if (found < 0 || too_new) {
    throw StoreError{
        fmt::format("its schema has version {}, from a newer release; this one knows up to {}",
                    found, schema_version)};
  }
  if (found > 0 && use == Database::Use::inspect) return db.commit();
  if (found < schema_version && use != Database::Use::serve) {
    throw StoreError{"its schema is missing or older: start this release's server once"};
  }
  for (std::int64_t version = found; version < schema_version; ++version) {
    db.run_script(migrations.at(version));
    db.run("UPDATE tilebout_schema SET version = ?", version + 1);
  }
  if (found == 0) {
    db.run("INSERT INTO secrets VALUES ('guests', ?)", sql::Blob{secure_random_bytes(32)});
  }
  db.commit();
}

}  // namespace

bool is_url(std::string_view database) {
  return database.starts_with("postgresql://") || database.starts_with("postgres://");
}

Database::Database(std::string url, Use use) : url_(std::move(url)) {
  try {
    const auto db = connect(migration_patience);
    bring_up_to_date(*db, use);
    const auto rows = db->query(
        "SELECT name || '-' || oid FROM cluster, pg_database WHERE datname = current_database()");
    if (!rows->next()) throw StoreError{"its table `cluster` is empty"};
    name_ = rows->bytes(0);
  } catch (const StoreError& error) {
    throw StartupError{fmt::format("cannot use the PostgreSQL database: {}", error.what())};
  }
}

void shut_out_release_1(sql::Connection& db) {
  db.run("UPDATE tilebout_schema SET usable_from = 2 WHERE usable_from < 2");
}

// It waits a little, for the database to notice a server that has just died.
void take_place(Connection& db, Deployment deployment) {
  const bool alone = deployment == Deployment::alone;
  try {
    db.run("SELECT set_config('lock_timeout', '2s', true)");
    db.integer(alone ? "SELECT pg_advisory_lock(?)" : "SELECT pg_advisory_lock_shared(?)",
               serving_lock);
  } catch (const Refused& refused) {
    if (refused.code() != lock_not_available) throw;
    throw StoreError{
        alone ? "it is in use by another tilebout-server; nodes that share it need --nats"
              : "it is in use by a tilebout-server without --nats"};
  }
}

}  // namespace tilebout::server::postgres
