#pragma once

#include "engine/bots/master/game.hpp"

// How the duel's network learns. Not public.
namespace tilebout::bots {

// A lesson's result is 100 for a win against level 3's way of playing, and 50 for a draw.
[[nodiscard]] std::unique_ptr<Course> new_duel_course(std::uint64_t seed);

}  // namespace tilebout::bots
