#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "engine/direction.hpp"
#include "server/core/actor.hpp"
#include "server/core/ledger.hpp"
#include "server/core/messages.hpp"

// What sessions, rooms and the lobby post to each other.
namespace tilebout::server {

class Session;

// Stands for work that is not finished until the last copy is gone. A session with too many out
// stops reading, which is what bounds every mailbox.
using Ticket = std::shared_ptr<const void>;

// One stay of a session in a room. What the room sends after the stay has ended is dropped.
struct Viewer {
  std::shared_ptr<Session> session;
  std::uint32_t stay = 0;

  void send(const Announcement& announcement) const;

  friend bool operator==(const Viewer&, const Viewer&) = default;
};

// To a room or the lobby. The server is stopping, and waits for the ticket.
struct Halt {
  Ticket ticket;
};

namespace to_room {

struct Enter {
  Viewer viewer;
  std::optional<Seat> seat;  // Absent for a spectator.
  Ticket ticket;
};

struct Leave {
  Viewer viewer;
};

// The player had no connection when the room opened.
struct Absent {
  Seat seat;
};

struct Request {
  Viewer viewer;
  v1::ClientMessage message;
  Ticket ticket;
};

struct Stored {
  std::size_t log_size;
};

struct LogSaved {};

struct HouseMoved {
  std::optional<Direction> direction;
};

}  // namespace to_room

using RoomMessage =
    std::variant<to_room::Enter, to_room::Leave, to_room::Absent, to_room::Request, to_room::Stored,
                 to_room::LogSaved, to_room::HouseMoved, ledger::Settlement, Halt>;
using RoomMailbox = Mailbox<RoomMessage>;

namespace to_lobby {

struct Arrival {
  std::shared_ptr<Session> session;
  Account account;
  std::string token;
  Ticket ticket;
};

struct Departure {
  std::shared_ptr<Session> session;
  PlayerId player;
};

struct Request {
  std::shared_ptr<Session> session;
  PlayerId player;
  v1::ClientMessage message;
  Ticket ticket;
};

// The lobby frees the players and then tells them itself, so that whatever they do on hearing the
// result finds them free.
struct MatchOver {
  std::string match_id;
  ledger::Settlement settlement;
  BySeat<std::optional<Viewer>> players;
  BySeat<bool> dodged;
};

// The rest of something that the lobby began, now that storage has answered.
using Sequel = std::function<void()>;

}  // namespace to_lobby

using LobbyMessage = std::variant<to_lobby::Arrival, to_lobby::Departure, to_lobby::Request,
                                  to_lobby::MatchOver, to_lobby::Sequel, Halt>;
using LobbyMailbox = Mailbox<LobbyMessage>;

}  // namespace tilebout::server
