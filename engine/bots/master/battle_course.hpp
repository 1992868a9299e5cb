#pragma once

#include "engine/bots/master/game.hpp"

// Not public.
namespace tilebout::bots {

// A lesson is one battle of the network against itself. Its result is the mean of the two scores.
[[nodiscard]] std::unique_ptr<Course> new_battle_course(std::uint64_t seed);

}  // namespace tilebout::bots
