#include "server/core/run/local_run_rooms.hpp"

#include "server/core/run/run_room.hpp"

namespace tilebout::server {

std::shared_ptr<RoomMailbox> LocalRunRooms::open(RunPlayer player) {
  const std::scoped_lock lock{mutex_};
  const std::uint64_t number = ++last_number_;
  const auto forget = [this, number] {
    const std::scoped_lock again{mutex_};
    rooms_.erase(number);
  };
  std::unique_ptr<Actor<RoomMessage>> room =
      std::make_unique<RunRoom>(context_, std::move(player), forget);
  return rooms_[number] = context_.runtime.host(std::move(room));
}

}  // namespace tilebout::server
