#pragma once

#include <cstdint>

#include "engine/bots/network.hpp"

namespace tilebout::bots {

// A network, and what it takes to teach it more. Not public.
//
// It learns the values of afterstates by temporal differences: it plays a solo game by its own
// judgement, and then corrects each position towards the one that followed (TD(0.5), from the last
// move back). Each weight has its own rate, which falls once its errors start to cancel out
// ("temporal coherence", as Jaskowski brought it to 2048).
class Learner {
 public:
  struct Game {
    Score score = 0;
    std::int64_t moves = 0;
    std::int64_t largest_tile = 0;
  };

  explicit Learner(Network network);

  // Plays one game, and learns from it. Any number of threads may call at once.
  Game practise(std::uint64_t seed);

  [[nodiscard]] const Network& network() const { return network_; }

  // For each weight, the sum of its errors and the sum of their sizes.
  [[nodiscard]] Table& errors() { return errors_; }

 private:
  // Returns the new value.
  float correct(const Network::Features& features, float target);

  Network network_;
  Table errors_;
};

}  // namespace tilebout::bots
