#pragma once

#include <memory>

#include "server/core/runtime/session_handle.hpp"

namespace tilebout::server {

// The one seat of a run's room.
struct RunPlayer {
  PlayerId id{};
  v1::Player shown;
  Origin origin;
  std::weak_ptr<SessionHandle> session;

  void tell(v1::ServerMessage message) const {
    if (const auto there = session.lock()) there->tell(std::move(message));
  }
};

// Where a session gets a room for its solo runs. Any thread may call.
class RunRooms {
 public:
  virtual ~RunRooms() = default;

  // The room takes the session's requests about runs, and lives until it has been sent a `Leave`
  // and has saved its run.
  [[nodiscard]] virtual std::shared_ptr<RoomMailbox> open(RunPlayer player) = 0;
};

}  // namespace tilebout::server
