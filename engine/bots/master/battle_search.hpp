#pragma once

#include <optional>

#include "engine/bots/master/battle_network.hpp"
#include "engine/bots/memo.hpp"
#include "engine/bots/search.hpp"

namespace tilebout::bots {

// Expectimax over one side's strength. Its moves follow each other at its pace, or it waits with a
// volley until it is loaded. Every spawn is tried, but only a sample of the places where stones may
// fall. A depth counts spawns. Not public.
template <class Weights>
class BattleSearch {
 public:
  explicit BattleSearch(const Weights& weights, int budget = 0)
      : weights_(weights),
        budget_(budget),
        memo_(std::clamp(static_cast<int>(std::bit_width(static_cast<unsigned>(budget))) - 2, 6,
                         18)) {}

  // Of each slide, if it is made now. It goes as deep as seems to be within the budget.
  Worths strengths_of_moves(const BattleSide& side) {
    Worths strengths;
    std::int64_t last_work = 1;
    for (int depth = 0;; ++depth) {
      work_ = 1;
      side.grid.for_each_slide([&](Direction direction, const Grid4::Slide& slide) {
        strengths.at(static_cast<std::size_t>(direction)) = strength_of(side.after(slide), depth);
      });
      const std::int64_t next_work = work_ * work_ / std::exchange(last_work, work_);
      if (next_work * cost > budget_ || depth == deepest) return strengths;
    }
  }

  float strength_of(const BattleMove& move, int depth) {
    const BattleSide& side = move.side;
    if (depth == 0) return BattleNetwork::reward_of(move) + judge(side);
    const int times = (side.loaded_in * 61 + side.due_in) * 17 + side.incoming;
    return BattleNetwork::reward_of(move) + memo_.recall(side.grid, times % 32'749, depth, [&] {
      return mean_over_spawns(side, depth);
    });
  }

  // Nothing if the side is loaded, or has no volley to wait with.
  std::optional<float> strength_of_waiting(const BattleSide& side, int depth) {
    if (side.loaded_in == 0 || side.ready_volley() == 0) return std::nullopt;
    if (side.has_stones_due_in(side.loaded_in)) return best_after(side.loaded_in, side, depth);
    Dice unused{0};
    const BattleSide loaded = side.later(side.loaded_in, unused);
    ++work_;
    float best = 0;
    loaded.grid.for_each_slide([&](Direction /*direction*/, const Grid4::Slide& slide) {
      const BattleMove move = loaded.after(slide);
      if (move.volley > 0) best = std::max(best, strength_of(move, depth));
    });
    return BattleNetwork::discounted(best, side.loaded_in);
  }

  // With the best slide, if that is made now.
  float best_of_moves(const BattleSide& side, int depth) {
    ++work_;
    float best = 0;
    side.grid.for_each_slide([&](Direction /*direction*/, const Grid4::Slide& slide) {
      best = std::max(best, strength_of(side.after(slide), depth));
    });
    return best;
  }

 private:
  static constexpr int deepest = 6;
  static constexpr int cost = 5;  // Of trying a position, in a budget's units.

  // Any board that goes on is better than a locked one.
  [[nodiscard]] float judge(const BattleSide& side) const {
    BattleNetwork::Features features;
    BattleNetwork::find_features(side, features);
    return std::max(BattleNetwork::strength_of_sum(weights_.sum_of(features)), 1e-3F);
  }

  // A 4 is rare, so what follows one is searched less deeply.
  float mean_over_spawns(const BattleSide& side, int depth) {
    const unsigned empty = side.grid.empty_cells();
    const auto with = [&](int cell, Cell tile, int depth_left) {
      BattleSide spawned = side;
      spawned.grid = side.grid.with(cell, tile);
      return best_after(side.pace, spawned, depth_left);
    };
    float sum = 0;
    for (unsigned left = empty; left != 0; left &= left - 1) {
      const int cell = std::countr_zero(left);
      sum += 0.9F * with(cell, Cell::two(), depth - 1) +
             0.1F * with(cell, Cell::four(), std::max(depth - 2, 0));
    }
    return sum / static_cast<float>(std::popcount(empty));
  }

  // The nearer a fall is to the root, the more samples of it are taken.
  float best_after(int time, const BattleSide& side, int depth) {
    const int samples = side.has_stones_due_in(time) ? 1 + 2 * depth : 1;
    Dice dice{side.grid.nibbles()};
    float sum = 0;
    for (int sample = 0; sample < samples; ++sample) {
      const BattleSide then = side.later(time, dice);
      const float best =
          std::max(best_of_moves(then, depth), strength_of_waiting(then, depth).value_or(0));
      if (best > 0) sum += BattleNetwork::discounted(best, time);
    }
    return sum / static_cast<float>(samples);
  }

  const Weights& weights_;
  const int budget_;
  std::int64_t work_ = 0;
  Memo memo_;
};

}  // namespace tilebout::bots
