#pragma once

#include <string>
#include <unordered_map>

#include "server/core/organisers/tournament/directory.hpp"

namespace tilebout::server::tournament {

// Creates tournaments, within the limits on how many there may be.
class Creation {
 public:
  Creation(LobbyContext& lobby, Directory& directory) : lobby_(lobby), directory_(directory) {}

  [[nodiscard]] RequestError serve(const Request& request);

  [[nodiscard]] std::size_t size() const { return being_stored_.size(); }

 private:
  [[nodiscard]] RequestError refusal_of(const OnlinePlayer& player);
  void on_stored(const std::string& id, const std::optional<StoredTournament>& found);

  LobbyContext& lobby_;
  Directory& directory_;
  std::unordered_multimap<std::string, PlayerId> being_stored_;  // By id, with the host.

  // By id, for those that are not over. A lobby that starts does not know where the others came
  // from.
  std::unordered_map<std::string, std::string> addresses_;
};

}  // namespace tilebout::server::tournament
