#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/direction.hpp"
#include "server/core/actor.hpp"
#include "server/core/ledger.hpp"
#include "server/core/messages.hpp"

// What sessions, rooms and the lobby post to each other.
namespace tilebout::server {

// Stands for work that is not finished until the last copy is gone. A session with too many out
// stops reading, which is what bounds every mailbox.
using Ticket = std::shared_ptr<const void>;

class Attendee;

// The way from a room to clients. What it sends for a stay that has ended is dropped.
class Outlet {
 public:
  virtual ~Outlet() = default;
  virtual void relay(std::uint64_t stay, const Announcement& announcement) = 0;
};

// One stay of a client in a room.
struct Viewer {
  std::shared_ptr<Outlet> outlet;
  std::uint64_t stay = 0;

  void send(const Announcement& announcement) const { outlet->relay(stay, announcement); }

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
  bool blameless = false;  // The server lost the connection, so the match waits for the player.
};

// The server cannot reach the players just now, or can again.
struct OutOfTouch {
  std::optional<Instant> since;  // Absent once it can.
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

// Nobody is connected to the match, and its place is needed.
struct CallOff {};

struct LogSaved {
  bool stored;
};

struct ResultRefused {};

struct HouseMoved {
  std::optional<Direction> direction;
};

}  // namespace to_room

using RoomMessage =
    std::variant<to_room::Enter, to_room::Leave, to_room::OutOfTouch, to_room::Absent,
                 to_room::CallOff, to_room::Request, to_room::Stored, to_room::LogSaved,
                 to_room::ResultRefused, to_room::HouseMoved, ledger::Settlement, Errand, Halt>;
using RoomMailbox = Mailbox<RoomMessage>;

namespace to_lobby {

// What was going on before this lobby was. It must be the first message.
struct Resume {
  std::vector<StoredMatch> matches;
  std::vector<StoredChallenge> challenges;
};

struct Arrival {
  std::shared_ptr<Attendee> session;
  Account account;
  std::string token;
  Ticket ticket;
};

struct Departure {
  std::shared_ptr<Attendee> session;
  PlayerId player;
};

struct Request {
  std::shared_ptr<Attendee> session;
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
  v1::Snapshot last_view;  // A spectator's.
};

}  // namespace to_lobby

using LobbyMessage = std::variant<to_lobby::Resume, to_lobby::Arrival, to_lobby::Departure,
                                  to_lobby::Request, to_lobby::MatchOver, Errand, Halt>;
using LobbyMailbox = Mailbox<LobbyMessage>;

}  // namespace tilebout::server
