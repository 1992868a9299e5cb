// In place of shipped.cpp, for a build of the engine alone on a machine that lacks zstd.

#include <stdexcept>

#include "engine/bots/master/game.hpp"

namespace tilebout::bots {

const Game* game_of(const Position& /*position*/) { return nullptr; }

const PackedWeights& shipped_weights(const Game& /*game*/) {
  throw std::logic_error{"this build has no networks"};
}

}  // namespace tilebout::bots
