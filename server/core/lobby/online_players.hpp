#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/core/runtime/session_handle.hpp"

namespace tilebout::server {

// A player and their newest connection.
struct OnlinePlayer {
  Account account;
  std::shared_ptr<SessionHandle> session;
  std::shared_ptr<const void> connection;  // Reads on its behalf are dropped once this is let go.

  std::uint32_t rules_version = 0;  // The newest that its client knows. 0 counts as the first.
  bool has_status = false;
  bool caught_up = true;                   // No request that was made offline is still to come.
  bool being_served = false;               // A numbered request's effects are not stored yet.
  std::uint32_t answered = 0;              // The number of the last such request.
  Ticket being_answered;                   // That request's, until a status has said so.
  std::optional<std::string> last_status;  // Serialized.

  [[nodiscard]] PlayerId id() const { return account.id; }
};

// Who is connected, and whose state has changed since the lobby last looked. What a player waits
// for is kept by the organisers, and so can outlive the connection.
class OnlinePlayers {
 public:
  // Returns the player's earlier entry, if there was one.
  std::optional<OnlinePlayer> add(OnlinePlayer player);
  OnlinePlayer remove(PlayerId id);

  // Null if the player is not connected. Valid until the player is removed.
  [[nodiscard]] OnlinePlayer* find(PlayerId id);
  [[nodiscard]] const OnlinePlayer* find(PlayerId id) const;

  // Null also if a newer connection has replaced that one.
  [[nodiscard]] OnlinePlayer* find(PlayerId id, const std::shared_ptr<SessionHandle>& session);

  // The player's own connection and those that act for them as a host, where there are any.
  [[nodiscard]] std::vector<PlayerId> connections_of(PlayerId principal) const;

  // The first of those that is told its status. Null if there is none.
  [[nodiscard]] const OnlinePlayer* find_with_status(PlayerId principal) const;

  // Does nothing for a player who is not connected.
  void tell(PlayerId id, const Announcement& announcement) const;

  // Each of the player's connections is sent a new status, if it differs.
  void status_changed(PlayerId id);

  // The same, and the organisers hear of it.
  void availability_changed(PlayerId id);

  [[nodiscard]] std::set<PlayerId> take_changed_statuses();
  [[nodiscard]] std::set<PlayerId> take_changed_availabilities();

  [[nodiscard]] std::vector<PlayerId> ids() const;
  [[nodiscard]] std::size_t size() const { return players_.size(); }

 private:
  std::unordered_map<PlayerId, OnlinePlayer> players_;
  std::set<std::pair<PlayerId /*principal*/, PlayerId>> acting_;
  std::set<PlayerId> changed_statuses_;
  std::set<PlayerId> changed_availabilities_;
};

}  // namespace tilebout::server
