#include "server/check_command.hpp"

#include <fmt/format.h>

#include <iostream>

#include "proto/text.hpp"
#include "server/blocked_words.hpp"
#include "server/bus/nats_bus.hpp"
#include "server/core/base/startup_error.hpp"
#include "server/core/organisers/all.hpp"
#include "server/house_weights.hpp"
#include "server/net/tls.hpp"
#include "server/store/inspection.hpp"
#include "server/store/postgres_database.hpp"
#include "server/store/postgres_schema.hpp"
#include "server/store/sqlite_read_only.hpp"
#include "server/store/sqlite_schema.hpp"
#include "server/threads/thread_priority.hpp"

namespace tilebout::server {
namespace {

// Further ones are only counted.
constexpr std::int64_t most_rows_listed = 1'000;

// Prints the cause of a failure, so that one run names every file that is wrong.
bool passes(const std::function<void()>& test) {
  try {
    test();
    return true;
  } catch (const StoreError& error) {
    std::cerr << "tilebout-server: cannot use the database: "
              << wire::printable(error.what(), 1'000) << '\n';
  } catch (const StartupError& error) {
    std::cerr << "tilebout-server: " << wire::printable(error.what(), 1'000) << '\n';
  }
  return false;
}

bool settings_pass(const Options& options) {
  const net::GatewaySettings& gateway = options.gateway;
  const std::vector<std::function<void()>> tests{
      [&] {
        if (gateway.tls_cert.empty()) return;
        const net::Certificate certificate{gateway.tls_cert, gateway.tls_key};
      },
      [&] { static_cast<void>(load_house_network(options.house_weights)); },
      [&] {
        if (!options.blocked_names.empty())
          static_cast<void>(read_blocked_words(options.blocked_names));
      },
      [&] {
        if (!options.nats.urls.empty()) bus::check_settings(options.nats);
      }};
  return std::ranges::count_if(tests, passes) == std::ssize(tests);
}

// Returns how many rows are bad.
std::int64_t inspect_rows(sql::Connection& db, std::int64_t version, std::int64_t our_version) {
  std::cout << "schema: version " << version
            << (version < our_version ? fmt::format(", which a start migrates to {}", our_version)
                                      : "")
            << '\n';
  if (!db.integer("SELECT 1 FROM secrets WHERE purpose = 'guests'")) {
    throw StoreError{"the key to guests' tokens is missing"};
  }
  std::int64_t bad_rows = 0;
  const sql::Inspection inspection{damage_in_tournament, [&](const std::string& line) {
                                     if (++bad_rows > most_rows_listed) return;
                                     std::cout << wire::printable(line) << '\n';
                                   }};
  const sql::Inspection::Counts counts = inspection.of(db, version);
  std::cout << fmt::format("matches: {} ({} live, {} packed)\nruns: {}\ntournaments: {}\n",
                           counts.matches, counts.live_matches, counts.packed_matches, counts.runs,
                           counts.tournaments)
            << "set aside or damaged: " << bad_rows
            << (bad_rows > most_rows_listed ? fmt::format(" ({} listed)", most_rows_listed) : "")
            << '\n';
  return bad_rows;
}

std::int64_t inspect_sqlite(const std::string& path) {
  sqlite::ReadOnlyVisit visit{path};
  std::int64_t bad_rows = 0;
  try {
    visit.require_sound_pages();
    bad_rows = inspect_rows(visit.connection(), visit.schema_version(), sqlite::schema_version);
  } catch (const StoreError&) {
    visit.require_undisturbed();
    throw;
  }
  visit.require_undisturbed();
  return bad_rows;
}

std::int64_t inspect_postgres(const std::string& url) {
  const postgres::Database database{url, postgres::Database::Use::inspect};
  const auto db = database.connect(std::chrono::seconds{30});
  db->run("SET default_transaction_read_only = on");
  return inspect_rows(*db, db->integer("SELECT version FROM tilebout_schema").value_or(0),
                      postgres::schema_version);
}

}  // namespace

CheckResult run_check(const Options& options) {
  yield_to_players();
  const bool settings_passed = settings_pass(options);
  if (settings_passed) std::cout << "settings: usable\n";
  std::int64_t bad_rows = 0;
  const bool database_passed = passes([&] {
    bad_rows = postgres::is_url(options.database) ? inspect_postgres(options.database)
                                                  : inspect_sqlite(options.database);
  });
  if (!settings_passed || !database_passed) return CheckResult::unusable;
  return bad_rows > 0 ? CheckResult::bad_rows : CheckResult::sound;
}

}  // namespace tilebout::server
