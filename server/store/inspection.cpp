#include "server/store/inspection.hpp"

#include <fmt/format.h>

#include <map>

#include "proto/text.hpp"
#include "server/core/storage/damage.hpp"
#include "server/core/storage/match_record.hpp"
#include "server/core/storage/runs/run_record.hpp"
#include "server/store/packed_log.hpp"
#include "server/store/sql_rows.hpp"
#include "server/store/sql_runs.hpp"
#include "server/store/sql_tournaments.hpp"

namespace tilebout::server::sql {
namespace {

// A query that stays open would keep SQLite's write-ahead log from beginning again.
constexpr int rows_inspected_at_once = 50;

constexpr std::int64_t first_schema_with_runs = 2;

using Finding = std::optional<std::string>;

Finding as_damage(const Finding& cause) {
  return cause ? Finding{"is damaged: " + *cause} : std::nullopt;
}

// `match.log` is as the row has it. A live match's is not whole there, and is not looked at.
Finding finding_in(const StoredMatch& match) {
  if (is_set_aside(match)) {
    const Finding cause = damage_in({match.number, match.opening});
    return "was set aside" + (cause ? ": " + *cause : "");
  }
  if (!match.result) return as_damage(damage_in(match));
  try {
    static_cast<void>(MatchRecord::of(match, packed_log::unpack(match.log)));
    return std::nullopt;
  } catch (const DamagedMatch& damage) {
    return as_damage(damage.what());
  }
}

Finding finding_in(SqlRuns& runs, const std::string& id) {
  const std::optional<StoredRun> run = runs.run(id);
  if (!run) return std::nullopt;
  if (run->row.end() == v1::RUN_END_DAMAGED) return "was set aside";
  if (!RunRecord::of(*run)) return as_damage("its row cannot be read");
  // The run may have been deleted between the two reads.
  if (run->is_open() || moves_in(runs.log(run->number), run->row) || !runs.run(id)) {
    return std::nullopt;
  }
  return as_damage("its log is not that of its row");
}

std::vector<StoredMatch> matches_with_logs_after(Connection& db, MatchNumber after) {
  std::vector<StoredMatch> page;
  const auto rows = db.query(
      "SELECT number, id, opening, result, log FROM matches WHERE number > ?"
      " ORDER BY number LIMIT ?",
      after, rows_inspected_at_once);
  while (rows->next()) page.emplace_back(match_in(*rows)).log = rows->bytes(4);
  return page;
}

// `sql` gives a page of numbers and ids, after a number. Returns how many there were in all.
template <class Visit>
std::int64_t for_each_id(Connection& db, const char* sql, const Visit& visit) {
  for (std::int64_t count = 0, last = 0;;) {
    std::map<std::int64_t, std::string> page;
    for (const auto rows = db.query(sql, last, rows_inspected_at_once); rows->next();) {
      page[rows->integer(0)] = wire::printable(rows->bytes(1));
    }
    if (page.empty()) return count;
    for (const auto& [number, id] : page) visit(number, id);
    count += std::ssize(page);
    last = page.rbegin()->first;
  }
}

}  // namespace

Inspection::Counts Inspection::of(Connection& db, std::int64_t schema_version) const {
  const auto note = [&](const char* kind, std::int64_t number, const std::string& id,
                        const Finding& finding) {
    if (finding) report(fmt::format("{} {} (number {}) {}", kind, id, number, *finding));
  };
  Counts counts;
  for (auto page = matches_with_logs_after(db, 0); !page.empty();
       page = matches_with_logs_after(db, page.back().number)) {
    for (const StoredMatch& match : page) {
      ++counts.matches;
      if (!match.result) ++counts.live_matches;
      if (packed_log::is_packed(match.log)) ++counts.packed_matches;
      note("match", match.number, match.id(), finding_in(match));
    }
  }
  if (schema_version < first_schema_with_runs) return counts;

  SqlRuns runs{db};
  counts.runs = for_each_id(
      db, "SELECT number, id FROM runs WHERE number > ? ORDER BY number LIMIT ?",
      [&](RunNumber run, const std::string& id) { note("run", run, id, finding_in(runs, id)); });
  counts.tournaments =
      for_each_id(db, "SELECT number, id FROM tournaments WHERE number > ? ORDER BY number LIMIT ?",
                  [&](std::int64_t number, const std::string& id) {
                    const std::optional<StoredTournament> found = tournaments::find(db, id);
                    if (found)
                      note("tournament", number, id, as_damage(damage_in_tournament(*found)));
                  });
  return counts;
}

}  // namespace tilebout::server::sql
