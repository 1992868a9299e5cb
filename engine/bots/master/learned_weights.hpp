#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "engine/bots/table.hpp"

namespace tilebout::bots {

// The weights whose sum is a position's value, by their places in the network.
using Features = std::span<const std::uint32_t>;

// A network's weights while it learns. Each has its own rate, which falls once its errors start to
// cancel out ("temporal coherence", as Jaskowski brought it to 2048). Any number of threads may use
// and correct them. Not public.
class LearnedWeights {
 public:
  // All are 0.
  explicit LearnedWeights(std::size_t size) : weights_(size), errors_(2 * size) {}

  [[nodiscard]] float sum_of(Features features) const {
    float even = 0;
    float odd = features.size() % 2 == 0 ? 0 : weights_[features.back()];
    for (std::size_t i = 1; i < features.size(); i += 2) {
      even += weights_[features[i - 1]];
      odd += weights_[features[i]];
    }
    return even + odd;
  }

  // Moves the sum by at most `error`, and returns by how much.
  float correct(Features features, float error) {
    return correct_coherently(weights_, errors_, features, error);
  }

  void prefetch_sum(Features features) const {
    for (const std::size_t index : features) weights_.prefetch(index);
  }

  void prefetch_correction(Features features) const {
    prefetch_sum(features);
    for (const std::size_t index : features) errors_.prefetch(2 * index);
  }

  [[nodiscard]] Table& weights() { return weights_; }
  [[nodiscard]] const Table& weights() const { return weights_; }

  // For each weight, the sum of its errors and the sum of their sizes.
  [[nodiscard]] Table& errors() { return errors_; }
  [[nodiscard]] const Table& errors() const { return errors_; }

  static float correct_coherently(Table& weights, Table& errors, Features features, float error) {
    error /= static_cast<float>(features.size());
    float change = 0;
    for (const std::size_t index : features) {
      const float sum = errors[2 * index];
      const float sizes = errors[2 * index + 1];
      const float step = error * (sizes > 0 ? std::min(std::abs(sum) / sizes, 1.0F) : 1);
      weights.set(index, weights[index] + step);
      errors.set(2 * index, sum + error);
      errors.set(2 * index + 1, sizes + std::abs(error));
      change += step;
    }
    return change;
  }

 private:
  Table weights_;
  Table errors_;
};

}  // namespace tilebout::bots
