#include "server/store/upkeep_connection.hpp"

#include "server/store/sqlite_checkpointer.hpp"

namespace tilebout::server {

// No commit waits for the disk while it has the lock, since a step that is lost is simply made
// again. A busy server folds the write-ahead log itself, long before this connection would. What is
// deleted is overwritten, or `delete-player` would leave copies of a name in free pages.
UpkeepConnection UpkeepConnection::to(const sqlite::File& file) {
  auto db = std::make_unique<sqlite::Connection>(file.path(), std::chrono::seconds{1});
  db->run_script(
      "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = " +
      std::to_string(2 * sqlite::Checkpointer::pages_in_a_long_log));
  return {std::move(db)};
}

// Plans are kept, and one that was made for a table while it was small must not scan it whole.
UpkeepConnection UpkeepConnection::to(const postgres::Database& database) {
  auto db = database.connect(std::chrono::seconds{5});
  db->on_connecting([connection = db.get()] {
    connection->integer(
        "SELECT 1, set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),"
        " set_config('synchronous_commit', 'off', false)");
  });
  return {std::move(db), postgres::shut_out_release_1};
}

}  // namespace tilebout::server
