#pragma once

#include "engine/review/review.hpp"

// Which network reviews a game, or why none does. Not public.
namespace tilebout::review {

[[nodiscard]] Result<const bots::Game*, Unreviewable> game_for(const Position& of_match);
[[nodiscard]] Result<const bots::Game*, Unreviewable> game_for(const Recording& recording);

}  // namespace tilebout::review
