#include "server/store/postgres_import.hpp"

#include <fmt/format.h>

#include <deque>
#include <filesystem>
#include <map>
#include <vector>

#include "server/core/base/startup_error.hpp"
#include "server/core/storage/transactions.hpp"
#include "server/store/sqlite_store.hpp"

namespace tilebout::server::postgres {
namespace {

// Copies every table that the file has, by its columns' names, so a new one cannot be forgotten. A
// table or a column that PostgreSQL's schema lacks fails the import.
class Copier {
 public:
  Copier(sql::Connection& from, sql::Connection& to) : from_(from), to_(to) {}

  Imported copy_all() {
    // In the order of their making, which puts a table before those that refer to it. The two that
    // are left out belong to a node in PostgreSQL, and the caller moves what they hold.
    const std::vector<std::string> tables = texts_in(*from_.query(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
        " AND name NOT IN ('journal', 'live_matches') ORDER BY rowid"));
    std::map<std::string, std::int64_t> counts;
    for (const std::string& table : tables) counts[table] = copy(table);
    for (const std::string& table : tables) continue_numbering(table);
    return {counts["players"], counts["matches"]};
  }

 private:
  static std::vector<std::string> texts_in(sql::Rows& rows) {
    std::vector<std::string> texts;
    while (rows.next()) texts.emplace_back(rows.bytes(0));
    return texts;
  }

  static sql::Value value_in(const sql::Rows& rows, int column, const std::string& type) {
    if (type == "INTEGER") return rows.integer(column);
    if (type == "REAL") return rows.real(column);
    if (type == "TEXT") return rows.bytes(column);
    return sql::Blob{rows.bytes(column)};
  }

  // A prepared statement's types are fixed, so each value goes with a flag that says if it is NULL.
  std::int64_t copy(const std::string& table) {
    std::vector<std::string> names;
    std::vector<std::string> types;
    for (const auto rows = from_.query("SELECT name, type FROM pragma_table_info(?)", table);
         rows->next();) {
      names.push_back(fmt::format(R"("{}")", rows->bytes(0)));
      types.emplace_back(rows->bytes(1));
    }
    const std::vector<std::string_view> places(names.size(), "CASE WHEN ? = 0 THEN ? END");
    const char* select = statement(R"(SELECT {} FROM "{}")", fmt::join(names, ", "), table);
    const char* insert = statement(R"(INSERT INTO "{}" ({}) VALUES ({}))", table,
                                   fmt::join(names, ", "), fmt::join(places, ", "));
    to_.run(statement(R"(DELETE FROM "{}")", table));

    std::int64_t count = 0;
    std::vector<sql::Value> values;
    for (const auto rows = from_.query(select); rows->next(); ++count) {
      values.clear();
      for (int column = 0; column < std::ssize(types); ++column) {
        values.push_back(sql::value_of(rows->is_null(column)));
        values.push_back(value_in(*rows, column, types[column]));
      }
      to_.execute(insert, values);
    }
    to_.run(statement(R"(ANALYZE "{}")", table));
    return count;
  }

  // A deleted row's number is not used again either.
  void continue_numbering(const std::string& table) {
    const std::int64_t last_given =
        from_.integer("SELECT seq FROM sqlite_sequence WHERE name = ?", table).value_or(0);
    for (const std::string& column :
         texts_in(*to_.query("SELECT attname::text FROM pg_attribute WHERE attrelid = ?::regclass"
                             " AND attidentity <> ''",
                             table))) {
      to_.run(statement(R"(SELECT setval(pg_get_serial_sequence(?, ?),)"
                        R"( greatest(max("{}"), ?) + 1, false) FROM "{}")",
                        column, table),
              table, column, last_given);
    }
  }

  // A connection knows a statement by its address, so each is kept for as long as this is.
  template <class... Parts>
  const char* statement(fmt::format_string<Parts...> pattern, Parts&&... parts) {
    return statements_.emplace_back(fmt::format(pattern, std::forward<Parts>(parts)...)).c_str();
  }

  sql::Connection& from_;
  sql::Connection& to_;
  std::deque<std::string> statements_;
};

}  // namespace

Imported import_file(const std::string& path, const Database& database) {
  if (std::error_code error; !std::filesystem::exists(path, error)) {
    throw StartupError{"there is no file " + path};
  }
  const sqlite::File file{path, sqlite::File::Use::serve};
  const auto store = sqlite::open_store(file, sqlite::Durability::crash);
  store->begin();
  const std::vector<StoredMatch> live = transactions::recover_matches(*store);
  store->commit();
  sqlite::Connection from{path, std::chrono::seconds{30}};
  const sql::Transaction unchanging{from};

  const auto to = database.connect(std::chrono::minutes{10});
  take_place(*to, Deployment::alone);
  sql::Transaction transaction{*to};
  to->run("SET LOCAL idle_in_transaction_session_timeout = 0");
  if (to->integer("SELECT 1 FROM players UNION ALL SELECT 1 FROM matches"
                  " UNION ALL SELECT 1 FROM runs UNION ALL SELECT 1 FROM revocations LIMIT 1")) {
    throw StartupError{"the PostgreSQL database has players or matches; import into a new one"};
  }
  Copier copier{from, *to};
  const Imported imported = copier.copy_all();
  shut_out_release_1(*to);
  for (const StoredMatch& match : live) {
    const journal::Log log = store->saved_log(match.number);
    if (!log.whole) {
      throw StartupError{"the log of match " + match.id() +
                         " is damaged: start the server on the file once, to set it aside"};
    }
    to->run("UPDATE matches SET log = ? WHERE number = ?", sql::Blob{log.bytes}, match.number);
    to->run("INSERT INTO live_matches VALUES (?, NULL, 0)", match.number);
  }
  transaction.commit();
  return imported;
}

}  // namespace tilebout::server::postgres
