#pragma once

#include "server/core/runtime/context.hpp"
#include "server/core/runtime/rooms.hpp"

namespace tilebout::server {

// Opens rooms in this process.
class LocalRooms final : public Rooms {
 public:
  explicit LocalRooms(const Context& context) : context_(context) {}

  std::shared_ptr<RoomMailbox> open(StoredMatch match, Opened opened,
                                    std::weak_ptr<LobbyMailbox> lobby, Instant now) override;

 private:
  const Context& context_;
};

}  // namespace tilebout::server
