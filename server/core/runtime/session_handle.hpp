#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/core/base/address_limits.hpp"
#include "server/core/runtime/actor_messages.hpp"

namespace tilebout::server {

// A spectator's messages wait for the players', so that a crowd does not slow anyone's game.
enum class Priority : std::uint8_t { at_once, when_free };

// A client's connection as the lobby sees it, wherever its socket is. Any thread may call.
class SessionHandle {
 public:
  virtual ~SessionHandle() = default;

  [[nodiscard]] virtual const Origin& origin() const = 0;

  virtual void send(const Announcement& announcement, Priority priority) = 0;
  void tell(const Announcement& announcement) { send(announcement, Priority::at_once); }

  // Closes the connection if the error says so.
  virtual void refuse(v1::Error error) = 0;

  // Both end the stay in the last room, if any. A spectator has no seat.
  virtual void enter(const std::shared_ptr<RoomMailbox>& room, std::optional<Seat> seat,
                     Ticket ticket) = 0;
  virtual void leave() = 0;

  // The requests that would restore what the lobby holds only in memory for this connection. A
  // session that can outlive the lobby repeats them to the next one.
  virtual void keep_standing(const std::vector<v1::ClientMessage>& /*requests*/) {}
};

}  // namespace tilebout::server
