#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/bots/master/battle_network.hpp"
#include "engine/bots/master/learned_weights.hpp"

namespace tilebout::bots {

// The chance of winning, from both sides' strengths and scores and the time left. A side below
// a safe strength is taken to lock soon, as likely as it falls short. If neither does, the chance
// is a logistic function of the ratios of the strengths and of the scores. Its two slopes are
// learned from the results of self-play, at several times before the limit. Not public.
class BattleOdds {
  static constexpr std::array knots{0.0F, 3.0F, 10.0F, 30.0F, 90.0F, 180.0F};  // Seconds left.

 public:
  // They follow the network's.
  static constexpr std::uint32_t weights = 2 * knots.size();

  struct Prospect {
    float strength = 0;
    float score = 0;
  };

  BattleOdds(Prospect own, Prospect theirs, float seconds_left) {
    const float left = std::clamp(seconds_left, knots.front(), knots.back());
    const float safe_strength = 1 + 0.1F * std::min(left / 20, 1.0F);
    survives_ = std::min(own.strength / safe_strength, 1.0F);
    they_survive_ = std::min(theirs.strength / safe_strength, 1.0F);
    while (left > knots.at(knot_ + 1)) ++knot_;
    towards_next_ = (left - knots.at(knot_)) / (knots.at(knot_ + 1) - knots.at(knot_));
    const auto log_ratio = [](float one, float two, float pad) {
      return std::log((one + pad) / (two + pad));
    };
    // Both are scaled so that their slopes come out near 1. The first points of a lead count most.
    edges_ = {
        8 * log_ratio(own.strength, theirs.strength, 0.5F),
        std::asinh(200 * log_ratio(own.score, theirs.score, 500) / std::sqrt(left + 0.2F)) / 2};
  }

  // From 0 to 1. It rises with the side's strength and with its score.
  template <class Weights>
  [[nodiscard]] float chance(const Weights& all) const {
    const float sum = survives_ + they_survive_;
    const float outlasts = sum > 0 ? survives_ / sum : 0.5F;
    return survives_ * they_survive_ * chance_if_both_survive(all) +
           survives_ * (1 - they_survive_) + (1 - survives_) * (1 - they_survive_) * outlasts;
  }

  // `result` is 1 for a win and 0 for a loss.
  void learn(LearnedWeights& all, float result) const {
    constexpr float rate = 0.02F;
    const float error = rate * survives_ * they_survive_ * (result - chance(all));
    for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
      const float step = error * std::clamp(edges_.at(edge), -4.0F, 4.0F);
      all.correct(slope_at(knot_, edge), step * (1 - towards_next_));
      all.correct(slope_at(knot_ + 1, edge), step * towards_next_);
    }
  }

 private:
  static std::array<std::uint32_t, 1> slope_at(std::size_t knot, std::size_t edge) {
    return {BattleNetwork::weights + static_cast<std::uint32_t>(2 * knot + edge)};
  }

  // Never quite certain, so that a float can still tell the moves of a won game apart.
  template <class Weights>
  [[nodiscard]] float chance_if_both_survive(const Weights& all) const {
    constexpr float least_slope = 0.05F;
    constexpr float most_log_odds = 8;
    float log_odds = 0;
    for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
      const float slope = 1 + std::lerp(all.sum_of(slope_at(knot_, edge)),
                                        all.sum_of(slope_at(knot_ + 1, edge)), towards_next_);
      const float part = std::max(slope, least_slope) * edges_.at(edge);
      log_odds += part / std::hypot(1.0F, part / most_log_odds);
    }
    return 1 / (1 + std::exp(-log_odds / std::hypot(1.0F, log_odds / most_log_odds)));
  }

  float survives_ = 0;
  float they_survive_ = 0;
  std::size_t knot_ = 0;
  float towards_next_ = 0;
  std::array<float, 2> edges_{};
};

}  // namespace tilebout::bots
