#pragma once

#include <cstdint>
#include <memory>

#include "server/core/context.hpp"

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
};

// In this process.
class LocalRooms final : public Rooms {
 public:
  explicit LocalRooms(const Context& context) : context_(context) {}

  std::shared_ptr<RoomMailbox> open(StoredMatch match, Opened opened,
                                    std::weak_ptr<LobbyMailbox> lobby, Instant now) override;

 private:
  const Context& context_;
};

}  // namespace tilebout::server
