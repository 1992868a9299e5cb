#include <algorithm>
#include <array>
#include <mutex>
#include <optional>

#include "engine/bots/master/embedded.hpp"
#include "engine/bots/master/game.hpp"

namespace tilebout::bots {

const Game* game_of(const Position& position) {
  const auto found =
      std::ranges::find_if(all_games(), [&](const Game* game) { return game->covers(position); });
  return found == all_games().end() ? nullptr : *found;
}

// A zstd frame ends with four bytes of checksum.
std::string network_checksums() {
  std::string checksums;
  for (const Game* game : all_games()) {
    const std::string_view frame = embedded_network(game->traits().name);
    checksums += frame.substr(frame.size() - 4);
  }
  return checksums;
}

const PackedWeights& shipped_weights(const Game& game) {
  struct Unpacked {
    std::once_flag once;
    std::optional<PackedWeights> weights;
  };
  // Never destroyed, so that a thread may go on playing while the program ends.
  static auto& all = *new std::vector<Unpacked>(all_games().size());
  Unpacked& unpacked = all.at(std::ranges::find(all_games(), &game) - all_games().begin());
  std::call_once(unpacked.once, [&] {
    const GameTraits& traits = game.traits();
    auto weights = PackedWeights::from_bytes(embedded_network(traits.name), traits.weights);
    TILEBOUT_CHECK(weights);
    unpacked.weights = std::move(*weights);
  });
  return unpacked.weights.value();
}

}  // namespace tilebout::bots
