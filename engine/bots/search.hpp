#pragma once

#include <array>
#include <optional>

#include "engine/direction.hpp"
#include "engine/position.hpp"

namespace tilebout::bots {

class Network;

struct Effort {
  int spawns_ahead = 0;

  // A search goes a spawn further for as long as that looks like costing no more than this, in
  // 4 x 4 positions tried. It counts work and not time, so that a choice is the same on any
  // machine.
  int budget = 0;

  // Judges 4 x 4 boards where there are no stones. Otherwise the heuristic does.
  const Network* network = nullptr;
};

// By direction, and nothing for a slide that changes nothing. Only their order means anything.
using Worths = std::array<std::optional<float>, all_directions.size()>;

// By expectimax. On its own board a seat plays for the target, for a long game, and in a battle to
// crush, throw and make room for what is coming. On a shared one the opponent makes every other
// move, and the worth is the lead in points.
[[nodiscard]] Worths worths_of_moves(const Position& position, Seat seat, const Effort& effort);

}  // namespace tilebout::bots
