#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <vector>

#include "server/core/organisers/tournament/pairing/pair.hpp"

namespace tilebout::server::pairing {

// Two who have both waited this long may meet twice running.
inline constexpr std::chrono::seconds wait_before_a_repeat{15};

struct ArenaEntrant {
  Number number = 0;
  std::optional<Number> last_opponent;
  std::chrono::milliseconds waited{};
  int seat_balance = 0;  // Times in seat 0, less times in seat 1.
};

// Pairs as many as can be, near in the standings, with no byes. `active` counts all who are present
// and have not paused, whether they are free or playing.
[[nodiscard]] std::vector<Pair> arena_pairs(std::span<const ArenaEntrant> free_best_first,
                                            std::size_t active);

}  // namespace tilebout::server::pairing
