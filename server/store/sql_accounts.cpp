#include "server/store/sql_accounts.hpp"

#include <limits>

#include "proto/text.hpp"
#include "server/store/names_in_matches.hpp"
#include "server/store/sql_runs.hpp"

namespace tilebout::server::sql {
namespace {

WallTime wall_time_from(std::int64_t milliseconds) {
  return WallTime{WallTime::duration{milliseconds}};
}

std::vector<std::string> printable_texts_in(Rows& rows) {
  std::vector<std::string> texts;
  while (rows.next()) texts.push_back(wire::printable(rows.bytes(0)));
  return texts;
}

}  // namespace

AccountHistory SqlAccounts::history_of(PlayerId player) {
  AccountHistory history{wall_time_from(
      db_.integer("SELECT registered_at FROM players WHERE id = ?", player).value_or(0))};
  history.former_names = printable_texts_in(
      *db_.query("SELECT name FROM former_names WHERE player = ? ORDER BY name", player));
  history.tournament_ids = printable_texts_in(*db_.query(
      "SELECT id FROM tournaments WHERE number IN (SELECT number FROM tournaments WHERE host = ?1"
      " UNION SELECT tournament FROM tournament_entrants WHERE player = ?1) ORDER BY number",
      player));
  return history;
}

std::vector<ShutOut> SqlAccounts::shut_outs() {
  std::vector<ShutOut> all;
  const auto rows = db_.query("SELECT subject, ordered, ends_at FROM shut_outs ORDER BY subject");
  while (rows->next()) {
    all.push_back({std::string{rows->bytes(0)}, std::string{rows->bytes(1)},
                   wall_time_from(rows->integer(2))});
  }
  return all;
}

std::optional<std::string> SqlAccounts::name_of(PlayerId player) {
  const auto row = db_.query("SELECT name FROM players WHERE id = ?", player);
  return row->next() ? std::optional{wire::printable(row->bytes(0))} : std::nullopt;
}

bool SqlAccounts::replace_token(PlayerId player, std::string_view old_hash,
                                std::string_view new_hash) {
  db_.go_on_alone();
  const auto has = [&](std::string_view hash) {
    return db_.integer("SELECT 1 FROM players WHERE id = ? AND token_hash = ?", player, Blob{hash})
        .has_value();
  };
  if (!has(old_hash)) return has(new_hash);
  set_token_hash(player, new_hash);
  return true;
}

// The player's own row goes last, so a deletion that was cut short can be asked for again.
bool SqlAccounts::delete_part_of(PlayerId player, int games) {
  db_.go_on_alone();
  const auto last =
      names_in_matches::set_in_some_finished(db_, player, deleted_player_name, 0, games);
  db_.run("DELETE FROM played WHERE player = ? AND match <= ?", player,
          last.value_or(std::numeric_limits<MatchNumber>::max()));
  if (!SqlRuns{db_}.delete_some_of(player, games) || last) return false;

  names_in_matches::set_in_live_matches(db_, player, deleted_player_name);
  db_.run("UPDATE former_names SET player = 0, in_matches = 0 WHERE player = ?", player);
  db_.run("DELETE FROM sign_in_codes WHERE player = ?", player);
  db_.run("DELETE FROM newest_matches WHERE player = ?", player);
  db_.run("DELETE FROM ratings WHERE player = ?", player);
  db_.run("DELETE FROM players WHERE id = ?", player);
  revoke(player, false);
  return true;
}

void SqlAccounts::save_sign_in_code(const StoredSignInCode& code, WallTime now) {
  db_.run("DELETE FROM sign_in_codes WHERE expires_at <= ?", now);
  db_.run(
      "INSERT INTO sign_in_codes VALUES (?1, ?2, ?3, ?4) ON CONFLICT (player)"
      " DO UPDATE SET digest = ?2, sealed_token = ?3, expires_at = ?4",
      code.player, Blob{code.digest}, Blob{code.sealed_token}, code.expires_at);
}

std::optional<std::string> SqlAccounts::take_sign_in_code(std::string_view digest, WallTime now) {
  std::optional<std::string> sealed;
  const auto rows = db_.query(
      "DELETE FROM sign_in_codes WHERE digest = ? AND expires_at > ? RETURNING sealed_token",
      Blob{digest}, now);
  while (rows->next()) sealed = rows->bytes(0);
  return sealed;
}

void SqlAccounts::add_shut_out(const ShutOut& shut_out) {
  db_.go_on_alone();
  db_.run(
      "INSERT INTO shut_outs VALUES (?1, ?2, ?3) ON CONFLICT (subject) DO UPDATE SET ordered = ?2, "
      "ends_at = ?3",
      shut_out.subject, shut_out.ordered, shut_out.until);
  db_.run("UPDATE shut_outs SET ends_at = ? WHERE ordered = ?", shut_out.until, shut_out.subject);
  announce_shut_outs();
}

std::optional<WallTime> SqlAccounts::shut_out_until(std::string_view subject) {
  const auto until = db_.integer("SELECT ends_at FROM shut_outs WHERE subject = ?", subject);
  return until ? std::optional{wall_time_from(*until)} : std::nullopt;
}

void SqlAccounts::drop_shut_outs_ended_by(WallTime now) {
  db_.run("DELETE FROM shut_outs WHERE ends_at <= ?", now);
}

void SqlAccounts::set_token_hash(PlayerId player, std::string_view hash) {
  db_.run("UPDATE players SET token_hash = ? WHERE id = ?", Blob{hash}, player);
  db_.run("DELETE FROM sign_in_codes WHERE player = ?", player);
  revoke(player, false);
}

void SqlAccounts::revoke(PlayerId player, bool banned) {
  db_.run("INSERT INTO revocations (player, banned) VALUES (?, ?)", player, banned);
}

bool SqlAccounts::lift_shut_out(std::string_view ordered) {
  if (!db_.integer("SELECT 1 FROM shut_outs WHERE ordered = ?", ordered)) return false;
  db_.run("DELETE FROM shut_outs WHERE ordered = ?", ordered);
  announce_shut_outs();
  return true;
}

void SqlAccounts::announce_shut_outs() {
  db_.run("INSERT INTO revocations (player, banned, changes_shut_outs) VALUES (0, 0, 1)");
}

}  // namespace tilebout::server::sql
