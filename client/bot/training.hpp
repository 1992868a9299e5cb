#pragma once

#include <filesystem>
#include <optional>
#include <ostream>

#include "engine/bots/network.hpp"

namespace tilebout::bots {
class Game;
}

namespace tilebout::client {

struct Training {
  std::filesystem::path file;
  std::optional<bots::Shape> shape;  // Absent: the file's, or the large one.
  const bots::Game* game = nullptr;  // For a network of level 6, in place of a shape.
  std::filesystem::path pack;        // Where that goes at the end, as it would ship.
  double minutes = 10;
  std::optional<std::uint64_t> games;  // Ends sooner, after this many more.
  double checkpoint_minutes = 5;
  std::uint64_t seed = 0;
  int threads = 1;
};

// Trains the network in the file, or a new one, until the time is up or Ctrl-C. Saves it at each
// checkpoint and at the end, with what a resumed training needs. Throws Failure.
void train(const Training& training, std::ostream& out);

}  // namespace tilebout::client
