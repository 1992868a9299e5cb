#pragma once

#include <functional>
#include <string_view>

#include "server/store/sql_accounts.hpp"

namespace tilebout::server::sql {

struct ListedPlayer {
  std::string name;
  bool bot = false;
  bool banned = false;
  WallTime registered_at;
  std::int64_t rated_matches = 0;
  std::vector<std::string> former_names;
};

// An operator's commands. They work beside a running server, which notices within a second, and
// throw StartupError or StoreError with the cause.
class Admin {
 public:
  explicit Admin(Connection& connection) : db_(connection) {}

  void set_banned(std::string_view name, bool banned);
  void set_token_hash(std::string_view name, std::string_view token_hash);

  // The old name stays unavailable. A command that was cut short can be given again.
  void rename_player(std::string_view old_name, const std::string& new_name);

  // By name, those who have or had `part` in theirs.
  void list_players(std::string_view part, const std::function<void(const ListedPlayer&)>& visit);

  void shut_out(const ShutOut& order);
  void let_in(std::string_view subject);
  [[nodiscard]] std::vector<ShutOut> shut_outs() { return accounts_.shut_outs(); }

  // Frees the name. The player's matches and tournaments stay, for the others' sake, without it.
  // Their runs go.
  void delete_player(std::string_view name);

  // Also one that is finished, which takes it off every list.
  void cancel_tournament(std::string_view id, WallTime now);

  // Takes it out of every list, and puts its player's next best in. Its replay stays.
  void strike_run(std::string_view id);

 private:
  [[nodiscard]] PlayerId player_named(std::string_view name);
  [[nodiscard]] std::optional<PlayerId> holder_of(std::string_view name);
  [[nodiscard]] std::optional<PlayerId> former_holder_of(std::string_view name);
  [[nodiscard]] PlayerId give_new_name(std::string_view old_name, const std::string& new_name);

  Connection& db_;
  SqlAccounts accounts_{db_};
};

}  // namespace tilebout::server::sql
