#pragma once

#include <algorithm>
#include <cmath>

#include "tests/bench/review_games.hpp"

namespace tilebout::bench {

class Mean {
 public:
  void add(double sample) {
    ++count_;
    sum_ += sample;
    squares_ += sample * sample;
  }

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] double value() const { return count_ == 0 ? 0 : sum_ / count_; }
  [[nodiscard]] double standard_error() const {
    if (count_ < 2) return 0;
    return std::sqrt(std::max(squares_ - sum_ * value(), 0.0) / (count_ - 1) / count_);
  }

 private:
  int count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

// By how much the review's best move does better than the one played. Each sample is a pair of
// playouts with the same draws, and there are more of them until the sign is clear or time is up.
[[nodiscard]] Mean gain_by_playouts(const bots::Game& game, const Choice& choice,
                                    std::uint64_t seed);

}  // namespace tilebout::bench
