#include "server/store/saved_parts.hpp"

#include <vector>

#include "server/store/packed_log.hpp"

namespace tilebout::server::sql {

journal::Log saved_log_in(Connection& db, MatchNumber match) {
  std::vector<std::string> saves;
  for (const auto rows =
           db.query("SELECT batch FROM journal WHERE id BETWEEN ? AND ? AND id < 0 ORDER BY id",
                    first_parts_id_of(match), last_parts_id_of(match));
       rows->next();) {
    saves.emplace_back(rows->bytes(0));
  }
  const auto row = db.query("SELECT log FROM matches WHERE number = ?", match);
  // The match may have been pruned since the caller read its opening.
  journal::Log log = row->next() ? packed_log::unpack(row->bytes(0)) : journal::Log{.whole = false};
  for (const std::string& parts : saves) log.add(parts);
  return log;
}

void drop_saved_parts(Connection& db, MatchNumber match) {
  db.run("DELETE FROM journal WHERE id BETWEEN ? AND ? AND id < 0", first_parts_id_of(match),
         last_parts_id_of(match));
}

}  // namespace tilebout::server::sql
