#pragma once

#include <optional>
#include <vector>

#include "server/core/match/seats.hpp"
#include "server/core/storage/match_record.hpp"

namespace tilebout::server {

// The moves that wait for the pace. It applies each to the record when it is due, and announces
// what happens. All that it is given outlives it.
class MoveQueue {
 public:
  MoveQueue(MatchRecord& record, Announcer& announcer, const Seats& seats)
      : record_(record), announcer_(announcer), seats_(seats) {}

  // Queues the move, or rejects it.
  void add(Seat seat, const v1::Move& move, MatchTime now);

  // Plays the moves that are due by `now`, and all that the rules do by themselves until then.
  // `instant` is the same moment by the server's clock.
  void play_until(MatchTime now, Instant instant);

  // For when play stops.
  void reject_all();

  // Without an answer, for when the player has a new connection.
  void discard(Seat seat) { waiting_[seat].clear(); }

  [[nodiscard]] bool has_waiting(Seat seat) const { return !waiting_[seat].empty(); }

  // When `play_until` next has something to do.
  [[nodiscard]] MatchTime next_due() const;

 private:
  struct WaitingMove {
    std::uint32_t id;
    Direction direction;
    MatchTime arrived_at;
  };

  void apply_next(Seat seat, MatchTime at, Instant instant);
  void announce(MatchRecord::Events events, std::uint32_t move_id, Instant instant);
  void reject(Seat seat, std::uint32_t id, v1::Rejection reason) const;
  [[nodiscard]] MatchTime due(Seat seat) const;

  MatchRecord& record_;
  Announcer& announcer_;
  const Seats& seats_;
  BySeat<std::vector<WaitingMove>> waiting_;
};

}  // namespace tilebout::server
