#include "server/store/sql_admin.hpp"

#include <algorithm>
#include <map>
#include <thread>

#include "proto/text.hpp"
#include "server/core/base/codes.hpp"
#include "server/core/base/startup_error.hpp"
#include "server/core/storage/runs/run_transactions.hpp"
#include "server/store/sql_rows.hpp"
#include "server/store/sql_runs.hpp"
#include "server/store/sql_tournaments.hpp"

namespace tilebout::server::sql {
namespace {

// The server cannot commit while we write, so a long history is done in parts, with gaps.
constexpr int matches_in_a_part = 200;
constexpr std::chrono::milliseconds gap_between_parts{20};

}  // namespace

void Admin::set_banned(std::string_view name, bool banned) {
  Transaction transaction{db_};
  const PlayerId player = player_named(name);
  db_.run("UPDATE players SET banned = ? WHERE id = ?", banned, player);
  if (banned) revoke(player, true);
  transaction.commit();
}

void Admin::set_token_hash(std::string_view name, std::string_view token_hash) {
  Transaction transaction{db_};
  const PlayerId player = player_named(name);
  db_.run("UPDATE players SET token_hash = ? WHERE id = ?", Blob{token_hash}, player);
  revoke(player, false);
  transaction.commit();
}

// The player's own row goes last, so a command that was cut short can be run again.
void Admin::delete_player(std::string_view name) {
  const PlayerId player = player_named(name);
  for (bool done = false; !done; std::this_thread::sleep_for(gap_between_parts)) {
    Transaction transaction{db_};
    for (int i = 0; i < matches_in_a_part && !done; ++i) {
      const auto match = db_.integer("SELECT match FROM played WHERE player = ? LIMIT 1", player);
      done = !match;
      if (done) continue;
      remove_name_from(*db_.query("SELECT number, opening FROM matches WHERE number = ?", *match),
                       Whose::the_players, player);
      db_.run("DELETE FROM played WHERE player = ? AND match = ?", player, *match);
    }
    done = SqlRuns{db_}.delete_some_of(player, matches_in_a_part) && done;
    if (done) {
      remove_name_from(*db_.query("SELECT number, opening FROM matches"
                                  " WHERE number IN (SELECT number FROM live_matches)"),
                       Whose::anyones, player);
      db_.run("DELETE FROM newest_matches WHERE player = ?", player);
      db_.run("DELETE FROM ratings WHERE player = ?", player);
      db_.run("DELETE FROM players WHERE id = ?", player);
      revoke(player, false);
    }
    transaction.commit();
  }
}

void Admin::cancel_tournament(std::string_view id, WallTime now) {
  const std::string tidy_id = codes::tidy(id);
  Transaction transaction{db_};
  if (!tournaments::cancel(db_, tidy_id, now)) {
    throw StartupError{"there is no tournament with the id " + wire::printable(id)};
  }
  db_.run("INSERT INTO revocations (player, banned, tournament) VALUES (0, 0, ?)", tidy_id);
  transaction.commit();
}

void Admin::strike_run(std::string_view id) {
  Transaction transaction{db_};
  SqlRuns runs{db_};
  if (!run_transactions::strike(runs, wire::lower_case(id))) {
    throw StartupError{"there is no run with the id " + wire::printable(id)};
  }
  transaction.commit();
}

PlayerId Admin::player_named(std::string_view name) {
  const auto id = db_.integer("SELECT id FROM players WHERE lower(name) = ?",
                              wire::lower_case(wire::printable(name)));
  if (!id) throw StartupError{"there is no player named " + wire::printable(name)};
  return PlayerId{*id};
}

void Admin::revoke(PlayerId player, bool banned) {
  db_.run("INSERT INTO revocations (player, banned) VALUES (?, ?)", player, banned);
}

void Admin::remove_name_from(Rows& matches, Whose whose, PlayerId player) {
  std::map<MatchNumber, std::string> changed;
  while (matches.next()) {
    auto opening = message_in<stored::Opening>(matches, 1);
    if (!opening) {
      // It is of no use to anyone, and may have the name in it.
      if (whose == Whose::the_players) changed[matches.integer(0)] = {};
      continue;
    }
    const int seats = std::min(opening->players_size(), opening->info().players_size());
    for (int seat = 0; seat < seats; ++seat) {
      if (PlayerId{opening->players(seat)} != player) continue;
      opening->mutable_info()->mutable_players(seat)->set_name(deleted_player_name);
      changed[matches.integer(0)] = opening->SerializeAsString();
    }
  }
  for (const auto& [match, opening] : changed) {
    db_.run("UPDATE matches SET opening = ? WHERE number = ?", Blob{opening}, match);
  }
}

}  // namespace tilebout::server::sql
