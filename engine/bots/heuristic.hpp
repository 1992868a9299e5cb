#pragma once

#include "engine/board.hpp"

namespace tilebout::bots {

// How promising a board of any size is for a long game. Only differences mean anything.
[[nodiscard]] double promise_of(const Board& board);

}  // namespace tilebout::bots
