#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/bots/network.hpp"

namespace tilebout::bots {

// A network, and what it takes to teach it more. Not public.
//
// It learns the values of afterstates by temporal differences: it plays a solo game by its own
// judgement, and then corrects each position towards the one that followed (TD(0.5), from the last
// move back). Each weight has its own rate, which falls once its errors start to cancel out
// ("temporal coherence", as Jaskowski brought it to 2048).
//
// After a game it plays on again from the middle, and again from the middle of that (Matsuzaki's
// "restart"), since games are lost late and most moves are made early.
class Learner {
 public:
  struct Game {
    Score score = 0;
    std::int64_t moves = 0;
    std::int64_t largest_tile = 0;
  };

  // A network's first games keep the largest tile in a corner where they can. Left to itself, it
  // may settle on an edge instead, and seldom gets past 8192 from there.
  static constexpr std::uint64_t guided_games = 10'000;

  explicit Learner(Network network);

  // Plays the game with this number, and learns from it. The moves include those of its restarts.
  // Any number of threads may call at once.
  Game practise(std::uint64_t seed, std::uint64_t number);

  [[nodiscard]] const Network& network() const { return network_; }

  // For each weight, the sum of its errors and the sum of their sizes.
  [[nodiscard]] Table& errors() { return errors_; }

 private:
  struct Afterstate {
    Grid4 grid;
    float gained;
  };

  [[nodiscard]] std::optional<Afterstate> best_afterstate(Grid4 grid, bool guided) const;
  void learn_from(std::span<const Afterstate> path);

  // Returns the new value.
  float correct(const Network::Features& features, float target);

  Network network_;
  Table errors_;
};

}  // namespace tilebout::bots
