#pragma once

#include <vector>

#include "engine/spawn.hpp"

// All that a draw can give, for a search that does not know the seed. Not public.
namespace tilebout {

inline constexpr int spawns_per_four = 10;

struct PossibleSpawn {
  Spawn spawn;
  double odds = 0;
};

// Of `classic_spawn`, in cell order and with the 2 before the 4. A full board has none.
[[nodiscard]] std::vector<PossibleSpawn> possible_tiles(const Board& board);

// Of a stone that falls on the cell that `pick_empty_cell` gives.
[[nodiscard]] std::vector<PossibleSpawn> possible_stones(const Board& board);

}  // namespace tilebout
