#pragma once

#include <cstddef>
#include <optional>

#include "client/console/screen.hpp"
#include "engine/position.hpp"

namespace tilebout::console {

// Keeps the board with the player's hands. The server queues moves that come faster than the pace,
// so a key whose move would wait there for long is refused here.
class KeyLimit {
 public:
  static constexpr MatchTime longest_wait{300};

  // What the server has told of the seat's moves.
  struct Backlog {
    MatchTime pace{};
    MatchTime until_next_move{};  // After the last one that was answered.
    std::size_t unanswered = 0;
  };

  // Whether to send the key's move.
  [[nodiscard]] bool admit(Direction direction, const Backlog& backlog, Instant now);

  // Whether a refusal is recent enough to show.
  [[nodiscard]] bool has_just_refused(Instant now) const;

 private:
  std::optional<Direction> last_direction_;
  Instant queue_empty_at_;  // At the latest.
  std::optional<Instant> refused_at_;
};

}  // namespace tilebout::console
