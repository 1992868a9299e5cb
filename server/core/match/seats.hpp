#pragma once

#include <optional>

#include "server/core/match/announcer.hpp"

namespace tilebout::server {

// Which players are in their room, and whom the match is waiting for. It announces each change.
class Seats {
 public:
  // `awaited` are the players whom the server lost with its last room.
  Seats(Announcer& announcer, BySeat<bool> awaited);

  // Takes the seat from an earlier connection of the same player.
  void sit(Seat seat, const Viewer& viewer);
  void vacate(Seat seat);

  // For a player who had no connection when the room opened.
  void note_absent(Seat seat);

  // The server itself has lost this player, so play waits until `stop_awaiting`.
  void await(Seat seat);
  void stop_awaiting();

  // Once the match is over, comings and goings are no news.
  void stop_announcing() { announcing_ = false; }

  // Queues the message for that seat's player, if there.
  void tell(Seat seat, v1::ServerMessage message) const;
  void tell_who_is_away(const Viewer& viewer) const;
  void announce_name(Seat seat, const std::string& name);

  [[nodiscard]] std::optional<Seat> seat_of(const Viewer& viewer) const;
  [[nodiscard]] const BySeat<std::optional<Viewer>>& viewers() const { return viewers_; }
  [[nodiscard]] bool someone_is_missed() const;

  // Whether any player has been here since the waiting began.
  [[nodiscard]] bool someone_came() const { return someone_came_; }

 private:
  void set_away(Seat seat, bool away);

  Announcer& announcer_;
  BySeat<std::optional<Viewer>> viewers_;
  BySeat<bool> away_;  // As announced. A seat whose player is about to enter is not.
  BySeat<bool> awaited_;
  bool someone_came_ = false;
  bool announcing_ = true;
};

}  // namespace tilebout::server
