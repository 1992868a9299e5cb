#pragma once

#include "engine/bots/master/game.hpp"

// Solo on the boards that are smaller than 4x4, rows first. Not public.
namespace tilebout::bots {

[[nodiscard]] const Game& game_on_3x3();
[[nodiscard]] const Game& game_on_3x4();
[[nodiscard]] const Game& game_on_2x4();

}  // namespace tilebout::bots
