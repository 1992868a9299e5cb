#pragma once

#include <cstdint>
#include <memory>

#include "server/core/base/request_traits.hpp"
#include "server/core/runtime/actor_messages.hpp"

namespace tilebout::server {

enum class Opened : std::uint8_t { by_pairing, by_restart };

// Where the lobby gets a room for a match.
class Rooms {
 public:
  virtual ~Rooms() = default;

  // Returns at once. A match that turns out to be damaged is set aside, and ends like any other.
  [[nodiscard]] virtual std::shared_ptr<RoomMailbox> open(StoredMatch match, Opened opened,
                                                          std::weak_ptr<LobbyMailbox> lobby,
                                                          Instant now) = 0;

  // Of the servers that may have to run a match, or show it.
  [[nodiscard]] virtual std::uint32_t oldest_release() const { return this_release; }

  // Whether a player who connects to any of those servers reaches the lobby.
  [[nodiscard]] virtual bool all_in_touch() const { return true; }
};

}  // namespace tilebout::server
