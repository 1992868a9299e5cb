#include "server/store/sql_tournaments.hpp"

#include "proto/text.hpp"
#include "server/store/sql_rows.hpp"

// In the statements, the states 1 to 4 are open, running, finished and cancelled.
namespace tilebout::server::sql::tournaments {
namespace {

// Columns: number, id, state, details, host, and the host's name and bot.
std::vector<StoredTournament> tournaments_in(Rows& rows) {
  std::vector<StoredTournament> found;
  while (rows.next()) {
    const auto state = static_cast<int>(rows.integer(2));
    found.push_back(
        {.number = rows.integer(0),
         .id = wire::printable(rows.bytes(1)),
         .host = {.id = PlayerId{rows.integer(4)},
                  .name = rows.is_null(5) ? deleted_player_name : std::string{rows.bytes(5)},
                  .bot = rows.integer(6) != 0},
         .state = v1::TournamentState_IsValid(state) ? static_cast<v1::TournamentState>(state)
                                                     : v1::TOURNAMENT_STATE_UNSPECIFIED,
         .row = message_in<stored::TournamentRow>(rows, 3).value_or(stored::TournamentRow{})});
  }
  return found;
}

// An empty row would pass for an entry that was taken back.
stored::EntrantRow unreadable_entrant() {
  stored::EntrantRow row;
  row.set_state(static_cast<v1::EntrantState>(v1::EntrantState_ARRAYSIZE));
  return row;
}

// Columns: number, player, name, final_rank, details.
std::vector<StoredEntrant> entrants_in(Rows& rows) {
  std::vector<StoredEntrant> found;
  while (rows.next()) {
    StoredEntrant& entrant = found.emplace_back(StoredEntrant{
        .number = static_cast<std::uint32_t>(rows.integer(0)),
        .player = PlayerId{rows.integer(1)},
        .name = rows.is_null(2) ? deleted_player_name : std::string{rows.bytes(2)},
        .final_rank = static_cast<std::uint32_t>(rows.integer(3)),
        .row = message_in<stored::EntrantRow>(rows, 4).value_or(unreadable_entrant())});
    if (is_guest(entrant.player)) entrant.name = entrant.row.guest_name();
  }
  return found;
}

// A reader has no transaction. In this order, all that a row refers to is there when that is read.
void read_all_rows_of(Connection& db, StoredTournament& tournament) {
  for (const auto rows = db.query(
           "SELECT number, details FROM tournament_pairings WHERE tournament = ? ORDER BY number",
           tournament.number);
       rows->next();) {
    const bool is_next = rows->integer(0) == std::ssize(tournament.pairings);
    auto row = is_next ? message_in<stored::PairingRow>(*rows, 1) : std::nullopt;
    tournament.pairings.push_back(std::move(row).value_or(stored::PairingRow{}));
  }
  tournament.entrants = entrants_in(
      *db.query("SELECT number, player, name, final_rank, details FROM tournament_entrants"
                " LEFT JOIN players ON id = player WHERE tournament = ? ORDER BY number",
                tournament.number));
}

void read_entry_of(Connection& db, PlayerId player, StoredTournament& tournament) {
  tournament.entrants = entrants_in(*db.query(
      "SELECT number, player, name, final_rank, details FROM tournament_entrants"
      " INDEXED BY entries LEFT JOIN players ON id = player WHERE player = ? AND tournament = ?",
      player, tournament.number));
}

std::vector<StoredTournament> entered_by(Connection& db, const TournamentQuery& query) {
  std::vector<StoredTournament> found = tournaments_in(
      *db.query("SELECT t.number, t.id, state, t.details, host, name, bot"
                " FROM tournament_entrants INDEXED BY entries CROSS JOIN tournaments t"
                " LEFT JOIN players ON players.id = host"
                " WHERE player = ?1 AND tournament < ?2 AND t.number = tournament AND counts = 1"
                " AND (state = 3 OR (state < 3 AND listed = 1)) AND (?3 = 0 OR state = ?3)"
                " ORDER BY tournament DESC LIMIT ?4",
                query.player.value(), query.before,
                query.state.value_or(v1::TOURNAMENT_STATE_UNSPECIFIED), query.limit));
  for (StoredTournament& one : found) read_entry_of(db, query.player.value(), one);
  return found;
}

std::optional<StoredTournament> first_row_of(Connection& db, std::string_view id) {
  std::vector<StoredTournament> found = tournaments_in(
      *db.query("SELECT number, t.id, state, details, host, name, bot FROM tournaments t"
                " LEFT JOIN players ON players.id = host WHERE t.id = ?",
                wire::printable(id)));
  return found.empty() ? std::nullopt : std::optional{std::move(found.front())};
}

}  // namespace

StoredTournament add(Connection& db, const StoredTournament& tournament) {
  db.run(
      "INSERT INTO tournaments (id, host, listed, state, details) VALUES (?, ?, ?, ?, ?)"
      " ON CONFLICT DO NOTHING",
      tournament.id, tournament.host.id, !tournament.settings().unlisted(), tournament.state,
      Blob{tournament.row.SerializeAsString()});
  return first_row_of(db, tournament.id).value();
}

void save(Connection& db, const TournamentChange& change) {
  db.run("UPDATE tournaments SET state = ?, details = ? WHERE number = ? AND state < 3",
         change.state, Blob{change.row.SerializeAsString()}, change.number);
  for (const StoredEntrant& entrant : change.entrants) {
    db.run(
        "INSERT INTO tournament_entrants VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
        " ON CONFLICT (tournament, number)"
        " DO UPDATE SET counts = ?4, final_rank = ?5, details = ?6",
        change.number, entrant.number, entrant.player, entrant.counts(), entrant.final_rank,
        Blob{entrant.row.SerializeAsString()});
  }
  for (const auto& [number, row] : change.pairings) {
    db.run(
        "INSERT INTO tournament_pairings VALUES (?1, ?2, ?3)"
        " ON CONFLICT (tournament, number) DO UPDATE SET details = ?3",
        change.number, number, Blob{row.SerializeAsString()});
  }
}

std::optional<StoredTournament> find(Connection& db, std::string_view id) {
  std::optional<StoredTournament> found = first_row_of(db, id);
  if (found) read_all_rows_of(db, *found);
  return found;
}

std::optional<StoredTournament> with_entry_of(Connection& db, PlayerId player,
                                              std::string_view id) {
  std::optional<StoredTournament> found = first_row_of(db, id);
  if (found) read_entry_of(db, player, *found);
  return found;
}

std::vector<StoredTournament> unfinished(Connection& db) {
  std::vector<StoredTournament> found = tournaments_in(
      *db.query("SELECT number, t.id, state, details, host, name, bot FROM tournaments t"
                " INDEXED BY tournaments_by_state LEFT JOIN players ON players.id = host"
                " WHERE state < 3 ORDER BY number"));
  for (StoredTournament& one : tournaments_in(
           *db.query("SELECT number, t.id, state, details, host, name, bot FROM tournaments t"
                     " LEFT JOIN players ON players.id = host WHERE number IN"
                     " (SELECT tournament FROM runs WHERE tournament > 0 AND slot <> '')"))) {
    if (one.is_over()) found.push_back(std::move(one));
  }
  for (StoredTournament& one : found) read_all_rows_of(db, one);
  return found;
}

std::vector<StoredTournament> list(Connection& db, const TournamentQuery& query) {
  if (query.player) return entered_by(db, query);
  std::vector<StoredTournament> found = tournaments_in(
      query.state
          ? *db.query("SELECT number, t.id, state, details, host, name, bot FROM tournaments t"
                      " INDEXED BY tournaments_by_state LEFT JOIN players ON players.id = host"
                      " WHERE state = ? AND listed = 1 AND number < ? ORDER BY number DESC LIMIT ?",
                      *query.state, query.before, query.limit)
          : *db.query("SELECT number, t.id, state, details, host, name, bot FROM tournaments t"
                      " INDEXED BY listed_tournaments LEFT JOIN players ON players.id = host"
                      " WHERE listed = 1 AND state < 4 AND number < ? ORDER BY number DESC LIMIT ?",
                      query.before, query.limit));
  for (StoredTournament& one : found) {
    one.entrants = entrants_in(
        *db.query("SELECT number, player, name, final_rank, details FROM tournament_entrants"
                  " INDEXED BY podiums LEFT JOIN players ON id = player WHERE tournament = ?"
                  " AND final_rank > 0 AND final_rank < 4 ORDER BY final_rank, number LIMIT 3",
                  one.number));
  }
  return found;
}

bool cancel(Connection& db, std::string_view id, WallTime now) {
  std::optional<StoredTournament> found = first_row_of(db, id);
  if (!found) return false;
  found->row.set_end(v1::TOURNAMENT_END_OPERATOR);
  found->row.set_ended_at(now.time_since_epoch().count());
  found->row.set_revision(found->row.revision() + 1);
  db.run("UPDATE tournaments SET state = 4, details = ? WHERE number = ?",
         Blob{found->row.SerializeAsString()}, found->number);
  return true;
}

}  // namespace tilebout::server::sql::tournaments
