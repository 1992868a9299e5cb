#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "server/core/address_limits.hpp"
#include "server/core/mail.hpp"

namespace tilebout::server {

// A spectator's messages wait for the players', so that a crowd does not slow anyone's game.
enum class Haste : std::uint8_t { at_once, when_free };

// A client's connection as the lobby sees it, wherever its socket is. Any thread may call.
class Attendee {
 public:
  virtual ~Attendee() = default;

  [[nodiscard]] virtual const Origin& origin() const = 0;

  virtual void send(const Announcement& announcement, Haste haste) = 0;
  void tell(const Announcement& announcement) { send(announcement, Haste::at_once); }

  // Closes the connection if the error says so.
  virtual void refuse(v1::Error error) = 0;

  // Both end the stay in the last room, if any. A spectator has no seat.
  virtual void enter(const std::shared_ptr<RoomMailbox>& room, std::optional<Seat> seat,
                     Ticket ticket) = 0;
  virtual void leave() = 0;
};

}  // namespace tilebout::server
