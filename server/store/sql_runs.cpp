#include "server/store/sql_runs.hpp"

#include "proto/text.hpp"
#include "server/store/sql_rows.hpp"
#include "server/store/sql_tournaments.hpp"

namespace tilebout::server::sql {
namespace {

// There is usually one, and there are more only after a guest has taken a name.
constexpr int spare_runs_at_once = 20;

// Columns: those of the view `named_runs`.
StoredRun run_in(const Rows& rows) {
  StoredRun run{.number = rows.integer(0),
                .player = PlayerId{rows.integer(2)},
                .slot = std::string{rows.bytes(4)},
                .tournament = rows.integer(5),
                .struck = rows.integer(6) != 0,
                .row = message_in<stored::RunRow>(rows, 7).value_or(stored::RunRow{})};
  v1::RunInfo& info = *run.row.mutable_info();
  info.set_id(wire::printable(rows.bytes(1)));
  info.set_board(wire::printable(rows.bytes(3)));
  if (is_named(run.player)) {
    info.mutable_player()->set_guest(false);
    info.mutable_player()->set_name(rows.is_null(8) ? deleted_player_name
                                                    : std::string{rows.bytes(8)});
  }
  return run;
}

std::vector<StoredRun> runs_in(Rows& rows) {
  std::vector<StoredRun> all;
  while (rows.next()) all.push_back(run_in(rows));
  return all;
}

std::optional<StoredRun> first_run_in(Rows& rows) {
  return rows.next() ? std::optional{run_in(rows)} : std::nullopt;
}

// Columns: those of a run, and then list, player, since, bot, value and tries.
std::vector<ListedBest> bests_in(Rows& rows) {
  std::vector<ListedBest> all;
  while (rows.next()) {
    all.push_back({{std::string{rows.bytes(9)}, PlayerId{rows.integer(10)}, rows.integer(11),
                    rows.integer(12) != 0, rows.integer(13), rows.integer(0),
                    static_cast<std::uint32_t>(rows.integer(14))},
                   run_in(rows)});
  }
  return all;
}

std::vector<RunNumber> numbers_in(Rows& rows) {
  std::vector<RunNumber> all;
  while (rows.next()) all.push_back(rows.integer(0));
  return all;
}

// A named player's name is looked up, so that it is nowhere else when they are deleted.
std::string details_of(const StoredRun& run) {
  stored::RunRow row = run.row;
  if (is_named(run.player)) row.mutable_info()->mutable_player()->clear_name();
  return row.SerializeAsString();
}

}  // namespace

std::optional<StoredRun> SqlRuns::run(std::string_view id) {
  return first_run_in(*db_.query("SELECT * FROM named_runs WHERE id = ?", wire::printable(id)));
}

std::string SqlRuns::log(RunNumber run) {
  std::string log;
  const auto rows = db_.query("SELECT start, log FROM run_parts WHERE run = ? ORDER BY start", run);
  while (rows->next() && rows->integer(0) == std::ssize(log)) log += rows->bytes(1);
  return log;
}

std::vector<StoredRun> SqlRuns::runs_of(const RunsQuery& query) {
  return runs_in(query.board.empty()
                     ? *db_.query("SELECT * FROM named_runs WHERE player = ? AND number < ?"
                                  " ORDER BY number DESC LIMIT ?",
                                  query.player, query.before, query.limit)
                     : *db_.query("SELECT * FROM named_runs WHERE player = ? AND board = ?"
                                  " AND number < ? ORDER BY number DESC LIMIT ?",
                                  query.player, query.board, query.before, query.limit));
}

std::vector<ListedBest> SqlRuns::bests(const BestsQuery& query, int limit) {
  return bests_in(*db_.query(
      "SELECT r.*, list, b.player, since, bot, value, tries"
      " FROM bests b INDEXED BY best_first CROSS JOIN named_runs r"
      " WHERE list = ?1 AND since = ?2 AND bot = ?3 AND value <= ?4 AND (value < ?4 OR run > ?5)"
      " AND r.number = run"
      " AND NOT EXISTS (SELECT 1 FROM players p WHERE p.id = b.player AND banned > 0)"
      " ORDER BY value DESC, run LIMIT ?6",
      query.list, query.since, query.bots, query.value, query.run, limit));
}

std::int64_t SqlRuns::count_ahead(const StoredBest& best) {
  return db_
      .integer(
          "SELECT count(*) FROM bests b INDEXED BY best_first"
          " WHERE list = ?1 AND since = ?2 AND bot = ?3 AND value >= ?4 AND (value > ?4 OR run < "
          "?5)"
          " AND NOT EXISTS (SELECT 1 FROM players p WHERE p.id = b.player AND banned > 0)",
          best.list, best.since, best.bot, best.value, best.run)
      .value_or(0);
}

// No list's name has a character as high as the tilde.
std::vector<ListedBest> SqlRuns::bests_of(PlayerId player, std::string_view prefix) {
  return bests_in(*db_.query(
      "SELECT r.*, list, b.player, since, bot, value, tries FROM bests b CROSS JOIN named_runs r"
      " WHERE b.player = ? AND list >= ? AND list < ? AND r.number = run ORDER BY list",
      player, prefix, std::string{prefix} + '~'));
}

std::int64_t SqlRuns::count_claimed() {
  return db_.integer("SELECT count(*) FROM live_runs").value_or(0);
}

bool SqlRuns::has_open_run_marked(std::int64_t opening_mark, bool only_claimed) {
  return db_
      .integer(
          "SELECT 1 FROM runs r INDEXED BY open_by_mark WHERE opening_mark = ? AND slot <> ''"
          " AND (? = 0 OR EXISTS (SELECT 1 FROM live_runs l WHERE l.number = r.number)) LIMIT 1",
          opening_mark, only_claimed)
      .has_value();
}

std::optional<StoredRun> SqlRuns::locked(RunNumber run) {
  db_.run("UPDATE runs SET struck = struck WHERE number = ?", run);
  return first_run_in(*db_.query("SELECT * FROM named_runs WHERE number = ?", run));
}

std::optional<StoredRun> SqlRuns::in_slot(PlayerId player, std::string_view slot) {
  return first_run_in(*db_.query(
      "SELECT * FROM named_runs WHERE player = ? AND slot = ? AND slot <> ''", player, slot));
}

std::vector<StoredRun> SqlRuns::unclaimed_in(std::int64_t tournament, int limit) {
  return runs_in(
      *db_.query("SELECT * FROM named_runs r WHERE tournament = ? AND tournament > 0 AND slot <> ''"
                 " AND NOT EXISTS (SELECT 1 FROM live_runs l WHERE l.number = r.number)"
                 " ORDER BY number LIMIT ?",
                 tournament, limit));
}

std::int64_t SqlRuns::count_open_in(std::int64_t tournament) {
  return db_
      .integer("SELECT count(*) FROM runs WHERE tournament = ? AND tournament > 0 AND slot <> ''",
               tournament)
      .value_or(0);
}

std::optional<StoredTournament> SqlRuns::tournament_for(PlayerId player, std::string_view id) {
  return tournaments::with_entry_of(db_, player, id);
}

RunNumber SqlRuns::add(const StoredRun& run) {
  db_.run(
      "INSERT INTO runs (id, player, board, slot, tournament, struck, spare, details)"
      " VALUES (?, ?, ?, ?, ?, 0, 0, ?)",
      run.id(), run.player, run.row.info().board(), run.slot, run.tournament,
      Blob{details_of(run)});
  return db_.integer("SELECT number FROM runs WHERE id = ?", run.id()).value();
}

void SqlRuns::update(const StoredRun& run, bool spare) {
  db_.run("UPDATE runs SET slot = ?, spare = ?, details = ? WHERE number = ?", run.slot, spare,
          Blob{details_of(run)}, run.number);
}

void SqlRuns::mark(RunNumber run, std::int64_t opening_mark) {
  db_.run("UPDATE runs SET opening_mark = ? WHERE number = ?", opening_mark, run);
}

void SqlRuns::keep_for_good(RunNumber run) {
  db_.run("UPDATE runs SET spare = 0 WHERE number = ? AND spare = 1", run);
}

void SqlRuns::strike(RunNumber run) { db_.run("UPDATE runs SET struck = 1 WHERE number = ?", run); }

void SqlRuns::delete_spare(PlayerId player, int kept) {
  std::vector<std::pair<RunNumber, bool>> older;
  for (const auto rows =
           db_.query("SELECT number, (SELECT count(*) FROM bests WHERE run = runs.number)"
                     " FROM runs INDEXED BY spare_runs WHERE player = ? AND spare = 1"
                     " ORDER BY number DESC LIMIT ? OFFSET ?",
                     player, spare_runs_at_once, kept);
       rows->next();) {
    older.emplace_back(rows->integer(0), rows->integer(1) > 0);
  }
  for (const auto& [run, is_listed] : older) is_listed ? keep_for_good(run) : delete_run(run);
}

void SqlRuns::hand_over(PlayerId from, PlayerId to) {
  db_.run(
      "UPDATE runs SET player = ?2 WHERE player = ?1 AND (slot = '' OR (tournament = 0"
      " AND slot NOT IN (SELECT slot FROM runs WHERE player = ?2 AND slot <> '')))",
      from, to);
}

void SqlRuns::add_part(RunNumber run, std::uint64_t offset, std::string_view log) {
  db_.run(
      "INSERT INTO run_parts VALUES (?1, ?2, ?3) ON CONFLICT (run, start) DO UPDATE SET log = ?3",
      run, offset, Blob{log});
}

void SqlRuns::delete_parts(RunNumber run) { db_.run("DELETE FROM run_parts WHERE run = ?", run); }

void SqlRuns::improve(const StoredBest& best) {
  db_.run(
      "INSERT INTO bests VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0) ON CONFLICT (player, list)"
      " DO UPDATE SET since = ?3, value = ?5, run = ?6"
      " WHERE (?3, ?5, bests.run) > (bests.since, bests.value, ?6)",
      best.player, best.list, best.since, best.bot, best.value, best.run);
  if (best.tries == 0) return;
  db_.run("UPDATE bests SET tries = tries + ? WHERE player = ? AND list = ?", best.tries,
          best.player, best.list);
}

void SqlRuns::delete_best(const StoredBest& best) {
  db_.run("DELETE FROM bests WHERE player = ? AND list = ?", best.player, best.list);
}

bool SqlRuns::claim(RunNumber run, ClaimKey key) {
  db_.run("INSERT INTO live_runs VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", run,
          journal_->journal_owner(), key, journal_->newest_journal_row());
  return db_.integer("SELECT claim FROM live_runs WHERE number = ?", run) == key;
}

std::optional<RunNumber> SqlRuns::claimed_with(ClaimKey key) {
  return db_.integer("SELECT number FROM live_runs WHERE claim = ?", key);
}

void SqlRuns::note_saved(RunNumber run) {
  db_.run("UPDATE live_runs SET journal_from = ? WHERE number = ?", journal_->newest_journal_row(),
          run);
  journal_->trim_journal();
}

void SqlRuns::release(RunNumber run) {
  db_.run("DELETE FROM live_runs WHERE number = ?", run);
  journal_->trim_journal();
}

std::vector<StoredRun> SqlRuns::claimed_by(std::int64_t owner) {
  return runs_in(*db_.query(
      "SELECT r.* FROM live_runs l CROSS JOIN named_runs r WHERE owner = ? AND r.number = l.number",
      owner));
}

bool SqlRuns::delete_some_of(PlayerId player, int limit) {
  const std::vector<RunNumber> some =
      numbers_in(*db_.query("SELECT number FROM runs WHERE player = ? LIMIT ?", player, limit));
  for (const RunNumber run : some) {
    delete_run(run);
    db_.run("DELETE FROM live_runs WHERE number = ?", run);
    db_.run("DELETE FROM bests WHERE run = ?", run);
  }
  return std::ssize(some) < limit;
}

// Its row goes first, since that waits for a save that is under way.
void SqlRuns::delete_run(RunNumber run) {
  db_.run("DELETE FROM runs WHERE number = ?", run);
  delete_parts(run);
}

}  // namespace tilebout::server::sql
