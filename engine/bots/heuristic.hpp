#pragma once

#include "engine/grid4.hpp"

namespace tilebout::bots {

// How promising a board of any size is for a long game. Only differences mean anything.
[[nodiscard]] float promise_of(const Board& board);

// The same from a table, in which no tile is above 16384.
[[nodiscard]] float promise_of(Grid4 grid);

}  // namespace tilebout::bots
