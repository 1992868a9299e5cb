#include "engine/bots/learning.hpp"

#include <algorithm>
#include <vector>

#include "engine/bots/master/learned_weights.hpp"
#include "engine/dice.hpp"

namespace tilebout::bots {
namespace {

// How much of a position's target is what really followed, and not what the network expected.
constexpr float lambda = 0.5;

constexpr int restarts = 2;

// More than any value that a young network gives.
constexpr float guidance = 1'000'000;

bool largest_is_in_a_corner(Grid4 grid) {
  const auto rank_at = [nibbles = grid.nibbles()](int cell) { return nibbles >> 4 * cell & 15; };
  std::uint64_t largest = 0;
  for (int cell = 0; cell < 16; ++cell) largest = std::max(largest, rank_at(cell));
  return std::max({rank_at(0), rank_at(3), rank_at(12), rank_at(15)}) == largest;
}

}  // namespace

// All four are looked up before any is summed, so that their cache misses overlap.
std::optional<Learner::Afterstate> Learner::best_afterstate(Grid4 grid, bool guided) const {
  std::array<Afterstate, 4> options;
  std::array<Network::Features, 4> features;
  std::size_t count = 0;
  grid.for_each_slide([&](Direction /*direction*/, const Grid4::Slide& slide) {
    network_.find_features(slide.grid, features[count]);
    options[count++] = {slide.grid, static_cast<float>(slide.gained())};
  });
  std::optional<Afterstate> best;
  float best_value = 0;
  for (std::size_t i = 0; i < count; ++i) {
    float value = options[i].gained + network_.value_of(features[i]);
    if (guided && largest_is_in_a_corner(options[i].grid)) value += guidance;
    if (best && value <= best_value) continue;
    best = options[i];
    best_value = value;
  }
  return best;
}

Learner::Learner(Network network)
    : network_(std::move(network)), errors_(2 * network_.weights().size()) {}

Learner::Game Learner::practise(std::uint64_t seed, std::uint64_t number) {
  Dice dice{Dice{seed << 40 ^ number}.roll()};
  Game game;
  std::vector<Afterstate> path;
  Grid4 start = Grid4{}.spawned(dice.draw());
  for (int round = 0; round <= restarts; ++round) {
    path.clear();
    Grid4 grid = start.spawned(dice.draw());
    while (const auto next = best_afterstate(grid, number < guided_games)) {
      path.push_back(*next);
      if (round == 0) game.score += static_cast<Score>(next->gained);
      grid = next->grid.spawned(dice.draw());
    }
    if (path.empty()) break;
    if (round == 0) game.largest_tile = grid.board().largest_tile();
    game.moves += std::ssize(path);
    learn_from(path);
    start = path[path.size() / 2].grid;
  }
  return game;
}

void Learner::learn_from(std::span<const Afterstate> path) {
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
}

float Learner::correct(const Network::Features& features, float target) {
  const float before = network_.value_of(features);
  return before + LearnedWeights::correct_coherently(network_.weights(), errors_, features.all(),
                                                     target - before);
}

}  // namespace tilebout::bots
