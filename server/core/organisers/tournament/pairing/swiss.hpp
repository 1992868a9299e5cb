#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/seat.hpp"
#include "server/core/organisers/tournament/pairing/pair.hpp"

namespace tilebout::server::pairing {

struct SwissEntrant {
  Number number = 0;
  int half_points = 0;
  std::vector<Number> met;  // May name entrants who are not in this round.
  int byes = 0;
  int seat_balance = 0;  // Times in seat 0, less times in seat 1.
  std::optional<Seat> last_seat;
};

// Pairs all of them, the best pairs first and any bye last, or gives nothing if that cannot be done
// without a repeat. `rounds_left` counts this one.
[[nodiscard]] std::optional<std::vector<Pair>> swiss_round(std::span<const SwissEntrant> best_first,
                                                           int rounds_left);

}  // namespace tilebout::server::pairing
