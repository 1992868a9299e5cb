#pragma once

#include "engine/bots/strategy.hpp"

// Not public.
namespace tilebout::bots {

// Whether the strategy keeps the move that it has chosen until its seat is loaded, and then chooses
// again. From level 3 it does so rather than waste a volley. The time is `position.at`.
[[nodiscard]] bool waits_to_reload(Strategy strategy, const Position& position, Seat seat,
                                   Direction chosen);

}  // namespace tilebout::bots
