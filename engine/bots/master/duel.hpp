#pragma once

#include "engine/bots/master/game.hpp"

// A duel on 4x4. Not public.
namespace tilebout::bots {

[[nodiscard]] const Game& duel_game();

}  // namespace tilebout::bots
