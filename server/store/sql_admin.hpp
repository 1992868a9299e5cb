#pragma once

#include <string_view>

#include "server/store/sql.hpp"

namespace tilebout::server::sql {

// An operator's commands. They work beside a running server, which notices within a second, and
// throw StartupError or StoreError with the cause.
class Admin {
 public:
  explicit Admin(Connection& connection) : db_(connection) {}

  void set_banned(std::string_view name, bool banned);
  void set_token_hash(std::string_view name, std::string_view token_hash);

  // Frees the name. The player's matches and tournaments stay, for the others' sake, without it.
  // Their runs go.
  void delete_player(std::string_view name);

  // Also one that is finished, which takes it off every list.
  void cancel_tournament(std::string_view id, WallTime now);

  // Takes it out of every list, and puts its player's next best in. Its replay stays.
  void strike_run(std::string_view id);

 private:
  enum class Whose : std::uint8_t { the_players, anyones };

  [[nodiscard]] PlayerId player_named(std::string_view name);
  void revoke(PlayerId player, bool banned);
  void remove_name_from(Rows& matches, Whose whose, PlayerId player);

  Connection& db_;
};

}  // namespace tilebout::server::sql
