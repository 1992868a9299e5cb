#include "engine/bots/learning.hpp"

#include <cmath>
#include <vector>

#include "engine/dice.hpp"

namespace tilebout::bots {
namespace {

// How much of a position's target is what really followed, and not what the network expected.
constexpr float lambda = 0.5;

struct Afterstate {
  Grid4 grid;
  float gained;
};

// All four are looked up before any is summed, so that their cache misses overlap.
std::optional<Afterstate> best_afterstate(const Network& network, Grid4 grid) {
  std::array<Afterstate, 4> options;
  std::array<Network::Features, 4> features;
  std::size_t count = 0;
  grid.for_each_slide([&](Direction /*direction*/, const Grid4::Slide& slide) {
    network.find_features(slide.grid, features[count]);
    options[count++] = {slide.grid, static_cast<float>(slide.gained())};
  });
  std::optional<Afterstate> best;
  float best_value = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const float value = options[i].gained + network.value_of(features[i]);
    if (best && value <= best_value) continue;
    best = options[i];
    best_value = value;
  }
  return best;
}

}  // namespace

Learner::Learner(Network network)
    : network_(std::move(network)), errors_(2 * network_.weights().size()) {}

Learner::Game Learner::practise(std::uint64_t seed) {
  Dice dice{Dice{seed}.roll()};
  Game game;
  std::vector<Afterstate> path;
  Grid4 grid = Grid4{}.spawned(dice.draw());
  grid = grid.spawned(dice.draw());
  while (const auto next = best_afterstate(network_, grid)) {
    path.push_back(*next);
    game.score += static_cast<Score>(next->gained);
    grid = next->grid.spawned(dice.draw());
  }
  game.moves = std::ssize(path);
  game.largest_tile = grid.board().largest_tile();

  // The weights for one position are fetched while those of the one after it are corrected.
  std::array<Network::Features, 2> features;
  network_.find_features(path.back().grid, features[(path.size() - 1) % 2]);
  float target = 0;
  for (std::size_t i = path.size(); i-- > 0;) {
    if (i > 0) network_.find_features(path[i - 1].grid, features[(i - 1) % 2]);
    for (const std::size_t index : features[(i + (i > 0 ? 1 : 0)) % 2].all())
      errors_.prefetch(2 * index);
    const float value = correct(features[i % 2], target);
    target = path[i].gained + lambda * target + (1 - lambda) * value;
  }
  return game;
}

float Learner::correct(const Network::Features& features, float target) {
  Table& weights = network_.weights();
  const float before = network_.value_of(features);
  const float error = (target - before) / static_cast<float>(features.count);
  float change = 0;
  for (const std::size_t index : features.all()) {
    const float sum = errors_[2 * index];
    const float sizes = errors_[2 * index + 1];
    const float step = error * (sizes > 0 ? std::min(std::abs(sum) / sizes, 1.0F) : 1);
    weights.set(index, weights[index] + step);
    errors_.set(2 * index, sum + error);
    errors_.set(2 * index + 1, sizes + std::abs(error));
    change += step;
  }
  return before + change;
}

}  // namespace tilebout::bots
