#include "server/store/postgres_handover.hpp"

#include <spdlog/spdlog.h>

#include <map>

#include "server/store/saved_parts.hpp"

namespace tilebout::server::postgres {
namespace {

// Takes about a tenth of a second, for which the node's own moves wait.
constexpr std::int64_t bytes_folded_at_once = 4 << 20;

// The last match to be folded now, and whether there is none beyond it.
std::pair<MatchNumber, bool> end_of_fold(sql::Connection& db, NodeId node) {
  const auto rows = db.query(
      "SELECT number, size + length(log) FROM (SELECT (id - ?2) / ?3 AS number,"
      " sum(length(batch)) AS size FROM journal WHERE node = ?1 AND id < 0 GROUP BY 1) AS parts"
      " JOIN matches USING (number) ORDER BY number",
      node, sql::first_parts_id, sql::ids_for_a_match);
  MatchNumber last = 0;
  for (std::int64_t bytes = 0; rows->next(); bytes += rows->integer(1)) {
    if (bytes >= bytes_folded_at_once) return {last, false};
    last = rows->integer(0);
  }
  return {last, true};
}

}  // namespace

void read_journal_of(sql::Connection& db, NodeId node, const journal::Visitor& visit) {
  const auto rows =
      db.query("SELECT id, batch FROM journal WHERE node = ? AND id >= 0 ORDER BY id", node);
  while (rows->next()) visit(rows->integer(0), rows->bytes(1));
}

void save_journal_of(sql::Connection& db, NodeId node) {
  journal::Parts parts;
  for (const auto rows = db.query("SELECT number FROM live_matches WHERE owner = ?", node);
       rows->next();) {
    parts[rows->integer(0)];
  }
  journal::sort_by_match([&](const auto& visit) { read_journal_of(db, node, visit); }, parts);
  for (const auto& [match, its_parts] : parts) {
    if (its_parts.parts().empty()) continue;
    db.run("INSERT INTO journal VALUES (?, ?, ?) ON CONFLICT DO NOTHING", node,
           sql::id_of(match, its_parts), sql::Blob{its_parts.SerializeAsString()});
  }
  db.run("DELETE FROM journal WHERE node = ? AND id >= 0", node);
}

Folded fold_saved_parts_of(sql::Connection& db, NodeId node) {
  const auto [last, finished] = end_of_fold(db, node);
  const std::int64_t last_id = sql::last_parts_id_of(last);

  struct Match {
    std::string id;
    journal::Log log;
  };
  std::map<MatchNumber, Match> matches;
  for (const auto rows =
           db.query("SELECT number, id, log FROM matches WHERE result IS NULL AND number IN"
                    " (SELECT (id - ?2) / ?3 FROM journal WHERE node = ?1 AND id <= ?4)",
                    node, sql::first_parts_id, sql::ids_for_a_match, last_id);
       rows->next();) {
    matches[rows->integer(0)] = {std::string{rows->bytes(1)}, {std::string{rows->bytes(2)}}};
  }
  for (const auto rows = db.query(
           "SELECT id, batch FROM journal WHERE node = ? AND id <= ? ORDER BY id", node, last_id);
       rows->next();) {
    const auto match = matches.find(sql::match_with_parts_id(rows->integer(0)));
    if (match != matches.end()) match->second.log.add(rows->bytes(1));
  }
  Folded folded{finished};
  for (const auto& [number, match] : matches) {
    db.run("UPDATE matches SET log = ? WHERE number = ?", sql::Blob{match.log.bytes}, number);
    if (match.log.whole) continue;
    spdlog::error("match {} (number {}) is set aside: a part of its log is missing", match.id,
                  number);
    folded.damaged.push_back(number);
  }
  db.run("DELETE FROM journal WHERE node = ? AND id <= ?", node, last_id);
  return folded;
}

}  // namespace tilebout::server::postgres
