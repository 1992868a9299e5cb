#pragma once

#include "engine/bots/master/game.hpp"

// A race to 2048 on 4x4. Not public.
namespace tilebout::bots {

[[nodiscard]] const Game& race_game();

}  // namespace tilebout::bots
