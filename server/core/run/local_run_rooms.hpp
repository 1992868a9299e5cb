#pragma once

#include <cstdint>
#include <mutex>
#include <unordered_map>

#include "server/core/runtime/context.hpp"
#include "server/core/runtime/run_rooms.hpp"

namespace tilebout::server {

// A run's room is always beside its player's socket, in a cluster too. It needs nothing of the
// lobby, since the database decides which room may have a run.
class LocalRunRooms final : public RunRooms {
 public:
  explicit LocalRunRooms(const Context& context) : context_(context) {}

  [[nodiscard]] std::shared_ptr<RoomMailbox> open(RunPlayer player) override;

 private:
  const Context& context_;
  std::mutex mutex_;
  std::uint64_t last_number_ = 0;
  std::unordered_map<std::uint64_t, std::shared_ptr<RoomMailbox>> rooms_;
};

}  // namespace tilebout::server
