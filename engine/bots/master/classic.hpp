#pragma once

#include "engine/bots/master/game.hpp"

// Solo on 4x4. Not public.
namespace tilebout::bots {

[[nodiscard]] const Game& classic_game();

}  // namespace tilebout::bots
