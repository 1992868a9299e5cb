#pragma once

#include "server/store/packed_log.hpp"
#include "server/store/postgres_database.hpp"
#include "server/store/sql_rows.hpp"
#include "server/store/sqlite.hpp"
#include "tests/end_to_end/process.hpp"

// A test's own look into the database of a real server. `database` is a file or a URL.
namespace tilebout::testing {

inline std::unique_ptr<server::sql::Connection> connect_to(const std::string& database) {
  constexpr std::chrono::seconds wait{10};
  if (server::postgres::is_url(database)) {
    return std::make_unique<server::postgres::Connection>(database, wait);
  }
  return std::make_unique<server::sqlite::Connection>(database, wait);
}

inline void change_rows(const std::string& database, const char* sql) {
  const auto db = connect_to(database);
  server::sql::Transaction transaction{*db};
  db->run(sql);
  transaction.commit();
}

inline int packed_logs_in(const std::string& database) {
  const auto db = connect_to(database);
  int packed = 0;
  for (const auto rows = db->query("SELECT log FROM matches"); rows->next();) {
    if (server::packed_log::is_packed(rows->bytes(0))) ++packed;
  }
  return packed;
}

inline void await_packed_logs(const std::string& database, int count) {
  wait_until(
      "packed logs", [&] { return packed_logs_in(database) == count; }, 2 * patience);
}

// As if every match so far had been played 40 days earlier.
inline void backdate_matches(const std::string& database) {
  constexpr std::chrono::seconds age = std::chrono::days{40};
  const auto db = connect_to(database);
  server::sql::Transaction transaction{*db};
  std::vector<server::StoredMatch> matches =
      server::sql::all_matches_in(*db->query("SELECT number, id, opening, result FROM matches"));
  for (server::StoredMatch& match : matches) {
    google::protobuf::Timestamp& date = *match.opening.mutable_info()->mutable_paired_at();
    date.set_seconds(date.seconds() - age.count());
    db->run("UPDATE matches SET opening = ? WHERE number = ?",
            server::sql::Blob{match.opening.SerializeAsString()}, match.number);
  }
  db->run("UPDATE played SET rated_at = rated_at - ?", std::chrono::milliseconds{age}.count());
  transaction.commit();
}

}  // namespace tilebout::testing
