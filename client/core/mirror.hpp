#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "engine/match.hpp"
#include "proto/codec.hpp"

namespace tilebout::client {

using Instant = std::chrono::steady_clock::time_point;

// Whether the server ended the match because its record was damaged. Such a result has no seed and
// no scores, so there is nothing to check, and it counts for nobody.
[[nodiscard]] bool is_set_aside(const v1::Result& result);

// One match as a client sees it, built from the server's messages alone. It remembers what it was
// shown, for the check at the end.
class Mirror {
 public:
  struct Hold {
    v1::HoldReason reason;
    std::optional<Instant> until;
  };

  struct Seen {
    std::vector<Position> snapshots;
    std::vector<Event> events;
    std::optional<std::string> own_entropy;
  };

  // `seat` is absent for a spectator.
  static Result<Mirror, wire::Malformed> open(const v1::MatchInfo& info, std::optional<Seat> seat);

  // Takes a Hold, Snapshot, Delta, Presence or MatchEnded, and ignores the rest. After a complaint
  // the mirror is as it was, and a fresh Snapshot puts it right.
  [[nodiscard]] std::optional<wire::Malformed> apply(const v1::ServerMessage& message, Instant now);

  void note_own_entropy(std::string entropy) { seen_.own_entropy = std::move(entropy); }

  // What happens before the next Snapshot will be missed.
  void lose_touch();

  [[nodiscard]] const v1::MatchInfo& info() const { return info_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] std::optional<Seat> seat() const { return seat_; }

  // Absent before the start.
  [[nodiscard]] const std::optional<Position>& position() const { return position_; }
  [[nodiscard]] const std::optional<Hold>& hold() const { return hold_; }

  // It always has two scores: for a match that was set aside, the last that were seen.
  [[nodiscard]] const std::optional<v1::Result>& result() const { return result_; }
  [[nodiscard]] bool is_away(Seat seat) const { return away_[seat]; }
  [[nodiscard]] std::uint32_t last_move_id() const { return last_move_id_; }
  [[nodiscard]] const Seen& seen() const { return seen_; }

  [[nodiscard]] bool in_play() const { return in_touch_ && position_ && !hold_ && !result_; }

  // The server's match time, as near as the messages' arrival shows it.
  [[nodiscard]] MatchTime time_at(Instant now) const;

 private:
  Mirror(v1::MatchInfo info, const Rules& rules, std::optional<Seat> seat);

  void begin_hold(const v1::Hold& hold, Instant now);
  std::optional<wire::Malformed> apply(const v1::Snapshot& snapshot, Instant now);
  std::optional<wire::Malformed> apply(const v1::Delta& delta, Instant now);
  std::optional<wire::Malformed> apply(const v1::MatchEnded& ended);

  v1::MatchInfo info_;
  Rules rules_;
  std::optional<Seat> seat_;
  std::optional<Position> position_;
  std::optional<Hold> hold_;
  std::optional<v1::Result> result_;
  BySeat<bool> away_;
  std::uint32_t last_move_id_ = 0;
  bool in_touch_ = false;
  MatchTime last_time_{};
  std::optional<Instant> zero_;  // When match time was 0, if the clock runs.
  Seen seen_;
};

}  // namespace tilebout::client
