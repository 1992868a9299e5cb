#pragma once

#include "engine/position.hpp"
#include "engine/slide.hpp"

namespace tilebout::bots {

// What `slide` is worth to `seat`, by expectimax over the next `spawns_ahead` spawns. On a shared
// board the opponent makes every other move, and the worth is the lead in points. The work is
// bounded on every board size.
[[nodiscard]] double expected_worth(const Position& position, Seat seat, const Slide& slide,
                                    int spawns_ahead);

}  // namespace tilebout::bots
