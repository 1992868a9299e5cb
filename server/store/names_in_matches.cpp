#include "server/store/names_in_matches.hpp"

#include <algorithm>

#include "server/store/sql_rows.hpp"

namespace tilebout::server::sql::names_in_matches {
namespace {

using Openings = std::map<MatchNumber, std::string>;

// False if the player is not in it.
bool set_name_in(stored::Opening& opening, PlayerId player, const std::string& name) {
  const int seats = std::min(opening.players_size(), opening.info().players_size());
  for (int seat = 0; seat < seats; ++seat) {
    if (PlayerId{opening.players(seat)} != player) continue;
    opening.mutable_info()->mutable_players(seat)->set_name(name);
    return true;
  }
  return false;
}

void save_openings(Connection& db, const Openings& openings) {
  for (const auto& [match, opening] : openings) {
    db.run("UPDATE matches SET opening = ? WHERE number = ?", Blob{opening}, match);
  }
}

}  // namespace

void set_in_live_matches(Connection& db, PlayerId player, const std::string& name) {
  Openings changed;
  for (const auto rows = db.query("SELECT number, opening FROM matches"
                                  " WHERE number IN (SELECT number FROM live_matches)");
       rows->next();) {
    auto opening = message_in<stored::Opening>(*rows, 1);
    if (opening && set_name_in(*opening, player, name))
      changed[rows->integer(0)] = opening->SerializeAsString();
  }
  save_openings(db, changed);
}

// An opening that cannot be read is emptied: it is of no use to anyone, and may have the name in
// it.
std::optional<MatchNumber> set_in_some_finished(Connection& db, PlayerId player,
                                                const std::string& name, MatchNumber after,
                                                int limit) {
  Openings changed;
  for (const auto rows = db.query(
           "SELECT played.match, opening FROM played LEFT JOIN matches ON number = played.match"
           " WHERE player = ? AND played.match > ? ORDER BY played.match LIMIT ?",
           player, after, limit);
       rows->next();) {
    stored::Opening opening = message_in<stored::Opening>(*rows, 1).value_or(stored::Opening{});
    set_name_in(opening, player, name);
    changed[rows->integer(0)] = opening.SerializeAsString();
  }
  save_openings(db, changed);
  return std::ssize(changed) < limit ? std::nullopt : std::optional{changed.rbegin()->first};
}

UnfinishedRenames::UnfinishedRenames(Connection& db) {
  const auto rows = db.query(
      "SELECT id, players.name FROM former_names INDEXED BY unfinished_renames"
      " CROSS JOIN players WHERE in_matches = 1 AND id = player");
  while (rows->next()) names_[PlayerId{rows->integer(0)}] = rows->bytes(1);
}

void UnfinishedRenames::apply_to(StoredMatch& match) const {
  for (const auto& [player, name] : names_) set_name_in(match.opening, player, name);
}

}  // namespace tilebout::server::sql::names_in_matches
