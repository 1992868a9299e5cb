#include "server/store/sql_admin.hpp"

#include <algorithm>
#include <map>
#include <thread>

#include "proto/text.hpp"
#include "server/core/base/codes.hpp"
#include "server/core/base/names.hpp"
#include "server/core/base/startup_error.hpp"
#include "server/core/storage/runs/run_transactions.hpp"
#include "server/store/names_in_matches.hpp"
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
  if (banned) accounts_.revoke(player, true);
  transaction.commit();
}

void Admin::set_token_hash(std::string_view name, std::string_view token_hash) {
  Transaction transaction{db_};
  accounts_.set_token_hash(player_named(name), token_hash);
  transaction.commit();
}

void Admin::rename_player(std::string_view old_name, const std::string& new_name) {
  if (const auto fault = fault_in_name(new_name)) throw StartupError{*fault};
  const PlayerId player = give_new_name(old_name, new_name);
  for (std::optional<MatchNumber> last = 0; last; std::this_thread::sleep_for(gap_between_parts)) {
    Transaction transaction{db_};
    if (accounts_.name_of(player) != new_name) return;  // A later command has taken over.
    last = names_in_matches::set_in_some_finished(db_, player, new_name, *last, matches_in_a_part);
    if (!last) {
      db_.run("UPDATE former_names SET in_matches = 0 WHERE player = ?", player);
      // A change of letter case alone takes no name away.
      db_.run("DELETE FROM former_names WHERE lower(name) = ?", wire::lower_case(new_name));
    }
    transaction.commit();
  }
}

void Admin::list_players(std::string_view part,
                         const std::function<void(const ListedPlayer&)>& visit) {
  std::map<std::int64_t, std::vector<std::string>> former_names;
  for (const auto rows = db_.query("SELECT player, name FROM former_names ORDER BY name");
       rows->next();) {
    former_names[rows->integer(0)].emplace_back(rows->bytes(1));
  }
  const auto has_part = [wanted = wire::lower_case(part)](const std::string& name) {
    return wire::lower_case(name).find(wanted) != std::string::npos;
  };
  const auto rows = db_.query(
      "SELECT id, name, bot, banned, registered_at,"
      " (SELECT CAST(sum(matches) AS bigint) FROM ratings WHERE player = id)"
      " FROM players ORDER BY lower(name)");
  while (rows->next()) {
    const auto former = former_names.find(rows->integer(0));
    const ListedPlayer player{
        std::string{rows->bytes(1)},
        rows->integer(2) != 0,
        rows->integer(3) != 0,
        WallTime{WallTime::duration{rows->integer(4)}},
        rows->integer(5),
        former == former_names.end() ? std::vector<std::string>{} : former->second};
    if (has_part(player.name) || std::ranges::any_of(player.former_names, has_part)) visit(player);
  }
}

void Admin::shut_out(const ShutOut& order) {
  Transaction transaction{db_};
  accounts_.add_shut_out(order);
  transaction.commit();
}

void Admin::let_in(std::string_view subject) {
  Transaction transaction{db_};
  if (!accounts_.lift_shut_out(subject))
    throw StartupError{"that is not shut out; `shut-outs` lists who is"};
  transaction.commit();
}

void Admin::delete_player(std::string_view name) {
  const PlayerId player = player_named(name);
  for (bool done = false; !done; std::this_thread::sleep_for(gap_between_parts)) {
    Transaction transaction{db_};
    done = accounts_.delete_part_of(player, matches_in_a_part);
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
  if (const auto player = holder_of(name)) return *player;
  const auto former = former_holder_of(name);
  const auto now = former ? accounts_.name_of(*former) : std::nullopt;
  if (!now && wire::lower_case(name).starts_with("guest ")) {
    throw StartupError{"a guest has no account: keep one out with shut-out"};
  }
  throw StartupError{"there is no player named " + wire::printable(name) +
                     (now ? ", who is now " + *now : "")};
}

std::optional<PlayerId> Admin::holder_of(std::string_view name) {
  const auto id = db_.integer("SELECT id FROM players WHERE lower(name) = ?",
                              wire::lower_case(wire::printable(name)));
  return id ? std::optional{PlayerId{*id}} : std::nullopt;
}

std::optional<PlayerId> Admin::former_holder_of(std::string_view name) {
  const auto id = db_.integer("SELECT player FROM former_names WHERE lower(name) = ?",
                              wire::lower_case(wire::printable(name)));
  return id ? std::optional{PlayerId{*id}} : std::nullopt;
}

// Everywhere but in finished matches. A player may be given a former name of their own.
PlayerId Admin::give_new_name(std::string_view old_name, const std::string& new_name) {
  Transaction transaction{db_};
  const std::optional<PlayerId> holder = holder_of(new_name);
  if (holder && !holder_of(old_name) && former_holder_of(old_name) == holder) return *holder;

  const PlayerId player = player_named(old_name);
  if (holder.value_or(player) != player) throw StartupError{"the name " + new_name + " is taken"};
  if (former_holder_of(new_name).value_or(player) != player) {
    throw StartupError{"the name " + new_name +
                       " was taken away from another player, and stays unavailable"};
  }
  const std::string was = accounts_.name_of(player).value();
  db_.run("DELETE FROM former_names WHERE lower(name) IN (?, ?)", wire::lower_case(was),
          wire::lower_case(new_name));
  db_.run("INSERT INTO former_names VALUES (?, ?, 1)", was, player);
  db_.run("UPDATE players SET name = ? WHERE id = ?", new_name, player);
  names_in_matches::set_in_live_matches(db_, player, new_name);
  db_.run("INSERT INTO revocations (player, banned, renamed, renamed_from) VALUES (0, 0, ?, ?)",
          player, was);
  transaction.commit();
  return player;
}

}  // namespace tilebout::server::sql
