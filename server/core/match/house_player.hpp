#pragma once

#include <memory>
#include <optional>

#include "engine/bots/strategy.hpp"
#include "server/core/runtime/context.hpp"
#include "server/core/storage/match_record.hpp"

namespace tilebout::server {

// The server's own bot, in one seat of a match. Like any player, it chooses a move only once its
// last one is stored.
class HousePlayer {
 public:
  // Nothing if the house has no seat in the match. `record` outlives it.
  [[nodiscard]] static std::optional<HousePlayer> of(const MatchRecord& record);

  [[nodiscard]] Seat seat() const { return seat_; }

  // Call this after the record has changed.
  void note_own_move();

  // The match time from which it may choose a move, if it has one to choose.
  [[nodiscard]] std::optional<MatchTime> due(std::size_t stored_log_size) const;

  // The choice is posted to `room`, which passes it to `take`.
  void think(Runtime& runtime, std::shared_ptr<RoomMailbox> room, MatchTime now);
  [[nodiscard]] std::optional<v1::Move> take(to_room::HouseMoved moved, MatchTime now);

 private:
  HousePlayer(const MatchRecord& record, Seat seat, bots::Strategy strategy, MatchTime pause)
      : record_(record), seat_(seat), strategy_(strategy), pause_(pause) {}

  [[nodiscard]] Position position_at(MatchTime now) const;

  const MatchRecord& record_;
  Seat seat_;
  bots::Strategy strategy_;
  MatchTime pause_;  // Before each move, to be like a person.
  bool thinking_ = false;
  bool waits_to_reload_ = false;
  std::uint32_t last_move_id_ = 0;
  std::size_t log_size_with_last_move_ = 0;
};

}  // namespace tilebout::server
