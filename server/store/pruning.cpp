#include "server/store/pruning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "engine/check.hpp"
#include "proto/text.hpp"
#include "server/core/storage/runs/best_lists.hpp"
#include "server/store/sql_rows.hpp"
#include "server/store/step_pace.hpp"

namespace tilebout::server::sql {
namespace {

// Many runs stay, so a step looks at more than it deletes.
constexpr int runs_looked_at_in_a_step = 20;

// Thousands of years. A time beyond it is damage, and could overflow a sum.
constexpr std::int64_t latest_second = std::int64_t{1} << 37;

std::optional<WallTime> date_in(const google::protobuf::Timestamp& time) {
  if (time.seconds() <= 0 || time.seconds() >= latest_second) return std::nullopt;
  return WallTime{std::chrono::seconds{time.seconds()}};
}

std::optional<WallTime> date_of(const StoredMatch& match) {
  if (match.opening.players_size() != 2) return std::nullopt;
  return date_in(match.opening.info().paired_at());
}

bool was_played_since(const stored::RunRow& run, WallTime time) {
  const std::uint64_t last_move_at = run.first_move_at() + run.time_ms();
  return std::cmp_greater_equal(last_move_at, time.time_since_epoch().count());
}

}  // namespace

Pruning::Pruning(Connection& db, WallTime now, std::chrono::days age, Effect effect)
    : db_(db), now_(now), cutoff_(now - age), effect_(effect) {
  TILEBOUT_CHECK(age >= std::chrono::days{1});
}

bool Pruning::step() {
  if (stage_ == Stage::matches) {
    step_through_matches();
  } else if (stage_ == Stage::runs) {
    step_through_runs();
  }
  return stage_ != Stage::over;
}

// All is read before the transaction begins. A match that can go has ended, and so stays that way.
void Pruning::step_through_matches() {
  if (newest_match_ == 0)
    newest_match_ = db_.integer("SELECT max(number) FROM matches").value_or(0);
  const std::vector<StoredMatch> page =
      all_matches_in(*db_.query("SELECT number, id, opening, result FROM matches WHERE number > ?"
                                " ORDER BY number LIMIT ?",
                                last_match_, games_in_a_step));
  bool is_last_page = page.empty();
  OldMatches old;
  for (const StoredMatch& match : page) {
    const std::optional<WallTime> date = date_of(match);
    is_last_page = match.number >= newest_match_ || (date && is_recent(*date));
    if (is_last_page) break;
    add_if_old(match, old);
  }
  if (effect_ == Effect::deletes && !old.matches.empty()) delete_all(old);
  counts_.matches += std::ssize(old.matches);
  if (is_last_page) {
    stage_ = Stage::runs;
  } else {
    last_match_ = page.back().number;
  }
}

bool Pruning::can_go(const StoredMatch& match) {
  const std::optional<WallTime> date = date_of(match);
  if (!date || !match.result || match.number >= newest_match_ ||
      *date + std::chrono::milliseconds{match.result->at_ms()} >= cutoff_) {
    return false;
  }
  // Match time stands still in a hold, so the result may be much newer than the sum above.
  return !db_.integer("SELECT 1 FROM played WHERE player IN (?, ?) AND match = ? AND rated_at >= ?",
                      match.player(Seat::first), match.player(Seat::second), match.number, cutoff_);
}

// An event is judged at its first match, so that a pass that only counts sees it once.
void Pruning::add_if_old(const StoredMatch& match, OldMatches& old) {
  if (!can_go(match)) return;
  const std::string event = wire::printable(match.opening.terms().place().event());
  std::vector<StoredMatch> all;
  bool is_open = false;
  if (!event.empty()) {
    for (const auto rows = db_.query(
             "SELECT number, matches.id, opening, result, open"
             " FROM events CROSS JOIN event_matches CROSS JOIN matches WHERE events.id = ?"
             " AND event = events.id AND number = event_matches.match ORDER BY number",
             event);
         rows->next();) {
      all.push_back(match_in(*rows));
      is_open = rows->integer(4) != 0;
    }
  }
  if (all.empty()) return old.matches.push_back(match);
  if (is_open || all.front().number != match.number) return;
  if (!std::ranges::all_of(all, [&](const StoredMatch& one) { return can_go(one); })) return;
  old.matches.insert(old.matches.end(), all.begin(), all.end());
  old.events.push_back(event);
}

void Pruning::delete_all(const OldMatches& old) {
  Transaction transaction{db_, Transaction::BesidePlay{}};
  for (const StoredMatch& match : old.matches) {
    db_.run("DELETE FROM matches WHERE number = ?", match.number);
    db_.run("DELETE FROM played WHERE player IN (?, ?) AND match = ?", match.player(Seat::first),
            match.player(Seat::second), match.number);
  }
  for (const std::string& event : old.events) {
    db_.run("DELETE FROM event_matches WHERE event = ?", event);
    db_.run("DELETE FROM events WHERE id = ?", event);
  }
  transaction.commit();
}

void Pruning::step_through_runs() {
  struct Run {
    std::string id;
    stored::RunRow row;
  };
  std::map<RunNumber, Run> page;
  for (const auto rows = db_.query(
           "SELECT number, id, details FROM runs WHERE number > ? ORDER BY number LIMIT ?",
           last_run_, runs_looked_at_in_a_step);
       rows->next();) {
    page[rows->integer(0)] = {wire::printable(rows->bytes(1)),
                              message_in<stored::RunRow>(*rows, 2).value_or(stored::RunRow{})};
  }
  bool is_last_page = page.empty();
  RunNumber last = last_run_;
  std::vector<RunNumber> old;
  for (const auto& [number, run] : page) {
    const std::optional<WallTime> date = date_in(run.row.info().created_at());
    is_last_page = date && is_recent(*date);
    if (is_last_page || old.size() == games_in_a_step) break;
    last = number;
    if (date && *date < cutoff_ && !was_played_since(run.row, cutoff_) && can_go(number, run.id)) {
      old.push_back(number);
    }
  }
  if (effect_ == Effect::deletes && !old.empty()) {
    // A race against one may have begun meanwhile, or `strike-run` may have made it a record.
    Transaction transaction{db_, Transaction::BesidePlay{}};
    std::erase_if(old, [&](RunNumber run) { return !can_go(run, page.at(run).id); });
    for (const RunNumber run : old) {
      db_.run("DELETE FROM runs WHERE number = ?", run);
      db_.run("DELETE FROM run_parts WHERE run = ?", run);
    }
    transaction.commit();
  }
  counts_.runs += std::ssize(old);
  last_run_ = last;
  if (is_last_page) stage_ = Stage::over;
}

// The slot of a race against a run has the same name as the list of the tries against it.
bool Pruning::can_go(RunNumber run, const std::string& id) {
  return db_
      .integer(
          "SELECT 1 FROM runs WHERE number = ?1 AND slot = ''"
          " AND NOT EXISTS (SELECT 1 FROM bests WHERE run = ?1)"
          " AND NOT EXISTS (SELECT 1 FROM bests WHERE list = ?2)"
          " AND NOT EXISTS (SELECT 1 FROM runs r INDEXED BY open_by_slot"
          " WHERE r.slot = ?2 AND r.slot <> '')",
          run, best_lists::tries_against(id).list)
      .has_value();
}

std::string in_words(Pruning::Counts counts) {
  return fmt::format("{} {} and {} {}", counts.matches, counts.matches == 1 ? "match" : "matches",
                     counts.runs, counts.runs == 1 ? "run" : "runs");
}

}  // namespace tilebout::server::sql
