#include "server/store/postgres_import.hpp"

#include <filesystem>
#include <vector>

#include "server/core/ledger.hpp"
#include "server/core/startup_error.hpp"
#include "server/store/sqlite_store.hpp"

namespace tilebout::server::postgres {
namespace {

// `kinds` has a letter for each column: integer, real, text or blob. A NULL is sent as an empty
// value, since a prepared statement's types are fixed, and `insert` must make it NULL again.
std::int64_t copy(sql::Connection& from, const char* select, std::string_view kinds,
                  sql::Connection& to, const char* insert) {
  std::int64_t count = 0;
  std::vector<sql::Value> values;
  for (const auto rows = from.query(select); rows->next(); ++count) {
    values.clear();
    for (int column = 0; column < std::ssize(kinds); ++column) {
      switch (kinds[column]) {
        case 'i': values.emplace_back(rows->integer(column)); break;
        case 'r': values.emplace_back(rows->real(column)); break;
        case 't': values.emplace_back(rows->bytes(column)); break;
        default: values.emplace_back(sql::Blob{rows->bytes(column)});
      }
    }
    to.execute(insert, values);
  }
  return count;
}

Imported copy_tables(sql::Connection& from, sql::Connection& to) {
  Imported imported;
  to.run("DELETE FROM secrets");
  to.run("DELETE FROM challenges");
  copy(from, "SELECT * FROM secrets", "tb", to, "INSERT INTO secrets VALUES (?, ?)");
  imported.players = copy(from, "SELECT * FROM players", "itbiii", to,
                          "INSERT INTO players VALUES (?, ?, ?, ?, ?, ?)");
  copy(from, "SELECT * FROM revocations", "iii", to, "INSERT INTO revocations VALUES (?, ?, ?)");
  copy(from, "SELECT * FROM ratings", "iiirrriii", to,
       "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
  copy(from, "SELECT * FROM challenges", "itbi", to, "INSERT INTO challenges VALUES (?, ?, ?, ?)");
  imported.matches = copy(from, "SELECT * FROM matches", "itbbb", to,
                          "INSERT INTO matches VALUES (?, ?, ?, nullif(?, ''), ?)");
  copy(from, "SELECT * FROM played", "iiii", to,
       "INSERT INTO played VALUES (?, ?, ?, nullif(?, 0))");
  copy(from, "SELECT * FROM newest_matches", "ii", to, "INSERT INTO newest_matches VALUES (?, ?)");

  // A deleted player's id is not used again either.
  copy(from, "SELECT seq FROM sqlite_sequence WHERE name = 'players' AND seq > 0", "i", to,
       "SELECT setval('players_id_seq', ?)");
  to.run("SELECT setval('matches_number_seq', max(number)) FROM matches");
  to.run("SELECT setval('revocations_number_seq', max(number)) FROM revocations");
  return imported;
}

}  // namespace

Imported import_file(const std::string& path, const Database& database) {
  if (std::error_code error; !std::filesystem::exists(path, error)) {
    throw StartupError{"there is no file " + path};
  }
  const sqlite::File file{path, sqlite::File::Use::serve};
  const auto store = sqlite::open_store(file, sqlite::Durability::crash);
  store->begin();
  const std::vector<StoredMatch> live = ledger::recover_matches(*store);
  store->commit();
  sqlite::Connection from{path, std::chrono::seconds{30}};
  const sql::Transaction unchanging{from};

  const auto to = database.connect(std::chrono::minutes{10});
  take_place(*to, Company::alone);
  sql::Transaction transaction{*to};
  to->run("SET LOCAL idle_in_transaction_session_timeout = 0");
  if (to->integer("SELECT 1 FROM players UNION ALL SELECT 1 FROM matches"
                  " UNION ALL SELECT 1 FROM revocations LIMIT 1")) {
    throw StartupError{"the PostgreSQL database has players or matches; import into a new one"};
  }
  const Imported imported = copy_tables(from, *to);
  for (const StoredMatch& match : live) {
    const journal::Log log = store->saved_log(match.number);
    if (!log.whole) {
      throw StartupError{"the log of match " + match.id() +
                         " is damaged: start the server on the file once, to set it aside"};
    }
    to->run("UPDATE matches SET log = ? WHERE number = ?", sql::Blob{log.bytes}, match.number);
    to->run("INSERT INTO live_matches VALUES (?, NULL, 0)", match.number);
  }
  to->run("ANALYZE players, ratings, matches, played");
  transaction.commit();
  return imported;
}

}  // namespace tilebout::server::postgres
