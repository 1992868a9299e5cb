#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/core/lobby/online_players.hpp"

namespace tilebout::server {

struct LobbyContext;

// The lobby's copy of the table `shut_outs`. Every arrival comes by here, on whichever node, and
// only here is a guest's address known.
class ShutOuts {
 public:
  explicit ShutOuts(const LobbyContext& lobby) : lobby_(lobby) {}

  void replace_with(const std::vector<ShutOut>& rows);

  [[nodiscard]] std::optional<v1::Error> refusal_of(const Account& account,
                                                    const Origin& origin) const;

  // If the player is a guest who is shut out by name, so are newcomers from that address, unless
  // the operator trusts it.
  void extend_to_address_of(const OnlinePlayer& player) const;

  // Forgets those that have run out, in the database too.
  void wake();

 private:
  void find_first_end();

  const LobbyContext& lobby_;
  std::map<std::string, WallTime> ends_;  // By subject.
  WallTime first_end_ = WallTime::max();
};

}  // namespace tilebout::server
