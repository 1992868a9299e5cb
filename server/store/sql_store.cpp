#include "server/store/sql_store.hpp"

#include "proto/convert.hpp"
#include "proto/text.hpp"
#include "server/store/saved_parts.hpp"
#include "server/store/sql_rows.hpp"
#include "server/store/sql_tournaments.hpp"

namespace tilebout::server::sql {

std::optional<PlayerId> SqlStore::add_player(std::string_view name, std::string_view token_hash,
                                             bool bot, WallTime now) {
  // A row with this very token is our own, from a commit that only seemed to fail.
  db().run(
      "INSERT INTO players (name, token_hash, bot, registered_at) SELECT ?, ?, ?, ?"
      " WHERE NOT EXISTS (SELECT 1 FROM former_names WHERE lower(name) = ?) ON CONFLICT DO NOTHING",
      name, Blob{token_hash}, bot, now, wire::lower_case(name));
  const auto id = db().integer("SELECT id FROM players WHERE token_hash = ?", Blob{token_hash});
  return id ? std::optional{PlayerId{*id}} : std::nullopt;
}

void SqlStore::take_back_player(std::string_view token_hash) {
  db().run("DELETE FROM players WHERE token_hash = ?", Blob{token_hash});
}

void SqlStore::set_refuses_challenges(PlayerId player, bool refuses) {
  db().run("UPDATE players SET refuses_challenges = ? WHERE id = ?", refuses, player);
}

std::optional<Rating> SqlStore::rating(PlayerId player, Mode mode) {
  const auto rows = db().query(
      "SELECT value, deviation, volatility, matches, rated_at FROM ratings"
      " WHERE player = ? AND mode = ?",
      player, wire::to_wire(mode));
  return rows->next() ? std::optional{rating_in(*rows, 0)} : std::nullopt;
}

// Here and in `end_match`, a player who was deleted in mid-match gets no row.
void SqlStore::save_rating(PlayerId player, Mode mode, const Rating& rating) {
  db().run(
      "INSERT INTO ratings SELECT id, ?2, bot, ?3, ?4, ?5, ?6, ?7, ?8 FROM players WHERE id = ?1"
      " ON CONFLICT (player, mode) DO UPDATE SET value = ?3, deviation = ?4, volatility = ?5,"
      " matches = ?6, rated_at = ?7, provisional_from = ?8",
      player, wire::to_wire(mode), rating.skill.value, rating.skill.deviation,
      rating.skill.volatility, rating.matches, rating.rated_at, rating.provisional_from());
}

int SqlStore::rated_matches_between(PlayerId a, PlayerId b, WallTime since) {
  const auto count = db().integer(
      "SELECT count(*) FROM played INDEXED BY rated_pairs"
      " WHERE player = ? AND opponent = ? AND rated_at > ?",
      a, b, since);
  return static_cast<int>(count.value_or(0));
}

MatchNumber SqlStore::add_match(const stored::Opening& opening) {
  db().run("INSERT INTO matches (id, opening, log) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
           opening.info().id(), Blob{opening.SerializeAsString()}, Blob{});
  const auto number = db().integer("SELECT number FROM matches WHERE id = ?", opening.info().id());
  mark_live(number.value());
  return *number;
}

void SqlStore::note_players(const StoredMatch& match) {
  for (const Seat seat : both_seats) {
    if (!is_named(match.player(seat))) continue;
    db().run(
        "INSERT INTO newest_matches VALUES (?1, ?2)"
        " ON CONFLICT (player) DO UPDATE SET match = ?2 WHERE newest_matches.match < ?2",
        match.player(seat), match.number);
  }
}

journal::Log SqlStore::saved_log(MatchNumber match) { return saved_log_in(db(), match); }

void SqlStore::set_aside(const StoredMatch& match) {
  db().run("UPDATE matches SET log = ?, result = ? WHERE number = ? AND result IS NULL",
           Blob{match.log}, Blob{match.result->SerializeAsString()}, match.number);
  mark_ended(match.number);
}

void SqlStore::mark_ended(MatchNumber match) {
  db().run("DELETE FROM live_matches WHERE number = ?", match);
  drop_saved_parts(db(), match);
  trim_journal();
}

void SqlStore::end_match(const StoredMatch& match, WallTime now) {
  db().run("UPDATE matches SET log = ?, result = ? WHERE number = ?", Blob{match.log},
           Blob{match.result->SerializeAsString()}, match.number);
  for (const Seat seat : both_seats) {
    if (!is_named(match.player(seat))) continue;
    db().run(
        "INSERT INTO played SELECT id, ?2, ?3, CASE WHEN ?4 > 0 THEN ?5 END FROM players"
        " WHERE id = ?1 ON CONFLICT (player, match)"
        " DO UPDATE SET opponent = excluded.opponent, rated_at = excluded.rated_at",
        match.player(seat), match.number, match.player(other(seat)),
        match.result->rating_changes_size(), now);
  }
  mark_ended(match.number);
}

std::optional<v1::Result> SqlStore::result_of(MatchNumber match) {
  const auto rows =
      db().query("SELECT result FROM matches WHERE number = ? AND result IS NOT NULL", match);
  return rows->next() ? message_in<v1::Result>(*rows, 0) : std::nullopt;
}

void SqlStore::save_crowd(const Crowd& crowd) {
  for (const auto& [mode, count] : crowd) {
    db().run(
        "INSERT INTO crowd VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (mode)"
        " DO UPDATE SET playing = ?2, waiting = ?3, bots_playing = ?4, bots_waiting = ?5",
        wire::to_wire(mode), count.playing, count.waiting, count.bots_playing, count.bots_waiting);
  }
}

void SqlStore::save_challenge(const StoredChallenge& challenge) {
  db().run(
      "INSERT INTO challenges VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (host)"
      " DO UPDATE SET code = ?2, rules = ?3, last_revocation = ?4, details = ?5",
      challenge.host, challenge.code, Blob{challenge.rules.SerializeAsString()},
      challenge.last_revocation, Blob{challenge.details.SerializeAsString()});
}

void SqlStore::drop_challenge(PlayerId host) {
  db().run("DELETE FROM challenges WHERE host = ?", host);
}

std::vector<StoredChallenge> SqlStore::challenges() {
  std::vector<StoredChallenge> all;
  const auto rows = db().query(
      "SELECT host, code, rules, last_revocation, details FROM challenges ORDER BY host");
  while (rows->next()) {
    auto rules = message_in<v1::Rules>(*rows, 2);
    auto details = message_in<stored::ChallengeDetails>(*rows, 4);
    if (!rules || !details) continue;
    all.push_back({PlayerId{rows->integer(0)}, std::string{rows->bytes(1)}, std::move(*rules),
                   rows->integer(3), std::move(*details)});
  }
  return all;
}

void SqlStore::place_match(const stored::Terms::Place& place, MatchNumber match) {
  db().run("INSERT INTO events VALUES (?, ?, 1, ?) ON CONFLICT DO NOTHING", place.event(),
           place.kind(), Blob{});
  db().run("INSERT INTO event_matches VALUES (?, ?, ?) ON CONFLICT DO NOTHING", place.event(),
           place.number(), match);
  const auto placed = db().integer("SELECT match FROM event_matches WHERE event = ? AND place = ?",
                                   place.event(), place.number());
  if (placed != match) throw StoreError{"another match has that place in event " + place.event()};
}

void SqlStore::close_event(std::string_view id, std::string_view state) {
  db().run("UPDATE events SET open = 0, state = ? WHERE id = ? AND open = 1", Blob{state}, id);
}

std::vector<StoredEvent> SqlStore::open_events() {
  return events_in(*db().query(
      "SELECT number, matches.id, opening, result, events.id, kind, state, place"
      " FROM events INDEXED BY open_events CROSS JOIN event_matches CROSS JOIN matches"
      " WHERE open = 1 AND event = events.id AND number = event_matches.match ORDER BY events.id"));
}

StoredTournament SqlStore::add_tournament(const StoredTournament& tournament) {
  return tournaments::add(db(), tournament);
}

void SqlStore::save_tournament(const TournamentChange& change) { tournaments::save(db(), change); }

std::vector<StoredTournament> SqlStore::unfinished_tournaments() {
  return tournaments::unfinished(db());
}

std::string SqlStore::secret() {
  const auto rows = db().query("SELECT secret FROM secrets WHERE purpose = 'guests'");
  if (!rows->next()) throw StoreError{"the key to guests' tokens is missing"};
  return std::string{rows->bytes(0)};
}

}  // namespace tilebout::server::sql
