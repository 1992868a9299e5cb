#pragma once

#include <string>
#include <string_view>

#include "server/store/sqlite_file.hpp"

namespace tilebout::server::sqlite {

// An operator's commands. They work beside a running server, which notices within a second, and
// throw StartupError or StoreError with the cause.
class Admin {
 public:
  explicit Admin(const std::string& path);

  // Writes a consistent copy, live matches included. Never replaces a file.
  void back_up(const std::string& to);

  void set_banned(std::string_view name, bool banned);
  void set_token_hash(std::string_view name, std::string_view token_hash);

  // Frees the name. The player's matches stay, for the opponents' sake, without it.
  void delete_player(std::string_view name);

 private:
  [[nodiscard]] PlayerId player_named(std::string_view name);
  void revoke(PlayerId player, bool banned);
  void remove_name_from(MatchNumber match, PlayerId player);

  File file_;
  Connection db_;
};

}  // namespace tilebout::server::sqlite
