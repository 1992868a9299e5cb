#include "server/store/packing.hpp"

#include "server/core/storage/damage.hpp"
#include "server/core/storage/match_record.hpp"
#include "server/store/packed_log.hpp"
#include "server/store/sql_rows.hpp"
#include "server/store/step_pace.hpp"
#include "server/threads/yield_timer.hpp"

namespace tilebout::server::sql {
namespace {

constexpr int matches_looked_at_in_a_step = 64;

// A step ends with the log that takes it past this.
constexpr std::int64_t log_bytes_in_a_step = 32 << 10;

}  // namespace

bool Packing::step() {
  if (!place_) {
    stored_done_to_ = db_.integer("SELECT done_to FROM packing").value_or(0);
    place_ = Place{stored_done_to_, stored_done_to_};
  }
  Place next = *place_;
  std::vector<Change> changes;
  for (const MatchNumber match : look_ahead(next)) {
    if (auto change = change_for(match)) changes.push_back(std::move(*change));
  }
  const bool goes_on = next.looked_to > place_->looked_to;
  if (!changes.empty() || (!goes_on && next.done_to > stored_done_to_)) {
    write(changes, next.done_to);
  }
  place_ = next;
  return goes_on;
}

std::vector<MatchNumber> Packing::look_ahead(Place& place) {
  const auto rows = db_.query(
      "SELECT number, (SELECT count(*) FROM live_matches l WHERE l.number = matches.number),"
      " length(log), substr(log, 1, 1) FROM matches WHERE number > ? ORDER BY number LIMIT ?",
      place.looked_to, matches_looked_at_in_a_step);
  std::vector<MatchNumber> found;
  std::int64_t bytes = 0;
  while (found.size() < games_in_a_step && bytes < log_bytes_in_a_step && rows->next()) {
    const MatchNumber match = rows->integer(0);
    const bool is_live = rows->integer(1) > 0;
    if (!is_live && place.done_to == place.looked_to) place.done_to = match;
    place.looked_to = match;
    if (is_live || packed_log::is_packed(rows->bytes(3))) continue;
    found.push_back(match);
    bytes += rows->integer(2);
  }
  return found;
}

std::optional<Packing::Change> Packing::change_for(MatchNumber number) {
  StoredMatch match;
  {
    const auto row = db_.query(
        "SELECT number, id, opening, result, log FROM matches"
        " WHERE number = ? AND result IS NOT NULL",
        number);
    if (!row->next()) return std::nullopt;
    match = match_in(*row);
    match.log = row->bytes(4);
  }
  const YieldTimer yielding;
  try {
    const MatchRecord record{std::move(match)};
    std::optional<std::string> packed = packed_log::pack(record.log());
    if (!packed) return std::nullopt;
    return Change{number, record.log().size(), std::move(*packed)};
  } catch (const DamagedMatch& /*and so it stays as it is*/) {
    return std::nullopt;
  }
}

// Setting the key makes SQLite delete the row and add it again, and only a deletion makes it join
// pages that are nearly empty. Without that the table would keep twice the room that it needs.
void Packing::write(const std::vector<Change>& changes, MatchNumber done_to) {
  Transaction transaction{db_, Transaction::BesidePlay{}};
  if (with_each_write_ && !changes.empty()) with_each_write_(db_);
  for (const Change& change : changes) {
    db_.run("UPDATE matches SET number = number, log = ? WHERE number = ? AND length(log) = ?",
            Blob{change.log}, change.match, change.old_size);
  }
  if (done_to > stored_done_to_) db_.run("UPDATE packing SET done_to = ?", done_to);
  transaction.commit();
  stored_done_to_ = done_to;
  matches_packed_ += std::ssize(changes);
}

}  // namespace tilebout::server::sql
