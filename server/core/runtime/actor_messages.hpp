#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/direction.hpp"
#include "server/core/base/messages.hpp"
#include "server/core/runtime/actor.hpp"
#include "server/core/storage/transactions.hpp"

// What sessions, rooms and the lobby post to each other.
namespace tilebout::server {

// Stands for work that is not finished until the last copy is gone. A session with too many out
// stops reading, which is what bounds every mailbox.
using Ticket = std::shared_ptr<const void>;

class SessionHandle;

// The way from a room to clients. What it sends for a stay that has ended is dropped.
class ViewerSink {
 public:
  virtual ~ViewerSink() = default;
  virtual void relay(std::uint64_t stay, const Announcement& announcement) = 0;
};

// One stay of a client in a room.
struct Viewer {
  std::shared_ptr<ViewerSink> sink;
  std::uint64_t stay = 0;

  void send(const Announcement& announcement) const { sink->relay(stay, announcement); }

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

// The lobby aborts the match, as when nobody is connected to it and its place is needed.
struct CallOff {};

// The lobby resigns for a player who has cancelled what the match came of.
struct Withdraw {
  Seat seat;
  bool even_in_play = false;
};

struct Rename {
  Seat seat;
  std::string name;
};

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
                 to_room::CallOff, to_room::Withdraw, to_room::Rename, to_room::Request,
                 to_room::Stored, to_room::LogSaved, to_room::ResultRefused, to_room::HouseMoved,
                 transactions::Settlement, Task, Halt>;
using RoomMailbox = Mailbox<RoomMessage>;

namespace to_lobby {

// What was going on before this lobby was. It must be the first message.
using Resume = transactions::SavedLobby;

struct Arrival {
  std::shared_ptr<SessionHandle> session;
  Account account;
  std::string token;
  bool wants_status = false;
  Ticket ticket;
  std::uint32_t rules_version = 0;  // As the hello gave it.
};

struct Departure {
  std::shared_ptr<SessionHandle> session;
  PlayerId player;
};

struct Request {
  std::shared_ptr<SessionHandle> session;
  PlayerId player;
  v1::ClientMessage message;
  Ticket ticket;
};

// The lobby frees the players and then tells them itself, so that whatever they do on hearing the
// result finds them free.
struct MatchOver {
  std::string match_id;
  transactions::Settlement settlement;
  BySeat<std::optional<Viewer>> players;
  BySeat<bool> dodged;  // What the result's `no_start` says, which a room of release 1 leaves out.
  v1::Snapshot last_view;  // A spectator's.
};

}  // namespace to_lobby

using LobbyMessage = std::variant<to_lobby::Resume, to_lobby::Arrival, to_lobby::Departure,
                                  to_lobby::Request, to_lobby::MatchOver, Task, Halt>;
using LobbyMailbox = Mailbox<LobbyMessage>;

}  // namespace tilebout::server
