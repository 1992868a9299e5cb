#pragma once

#include "engine/bots/master/game.hpp"

// A battle of version 2 on 4x4. Not public.
namespace tilebout::bots {

[[nodiscard]] const Game& battle_game();

}  // namespace tilebout::bots
