#include "server/core/rooms.hpp"

#include "server/core/room.hpp"

namespace tilebout::server {

std::shared_ptr<RoomMailbox> LocalRooms::open(StoredMatch match, Opened opened,
                                              std::weak_ptr<LobbyMailbox> lobby, Instant now) {
  return context_.runtime.host(
      std::make_unique<Room>(context_, std::move(lobby), std::move(match), opened, now));
}

}  // namespace tilebout::server
