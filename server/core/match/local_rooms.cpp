#include "server/core/match/local_rooms.hpp"

#include "server/core/match/resumed_room.hpp"
#include "server/core/storage/damage.hpp"

namespace tilebout::server {

std::shared_ptr<RoomMailbox> LocalRooms::open(StoredMatch match, Opened opened,
                                              std::weak_ptr<LobbyMailbox> lobby, Instant now) {
  if (opened == Opened::by_restart || damage_in(match)) {
    return context_.runtime.host(
        std::make_unique<ResumedRoom>(context_, std::move(lobby), std::move(match), now));
  }
  return context_.runtime.host(std::make_unique<Room>(context_, std::move(lobby),
                                                      MatchRecord{std::move(match)}, opened, now));
}

}  // namespace tilebout::server
