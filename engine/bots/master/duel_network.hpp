#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>

#include "engine/bots/master/duel_patterns.hpp"

// How the duel's network judges a move: by the mover's chance of winning, where a draw counts half.
//
// That chance is no sum of a board's worth and the lead's, since the leader wants the board to lock
// and the other player wants it to stay open. So the network takes two steps. It first estimates
// the "swing", which is how many points more than the opponent the mover will make in the next few
// moves. The lead with the swing then picks the weights whose sum is the chance's logit. Each
// small pattern has one for each of seven leads, the "knots", and other leads mix the two nearest.
// Not public.
namespace tilebout::bots {

// For a player who leads by so much when the board locks.
inline float duel_result(float lead) { return lead == 0 ? 0.5F : lead > 0 ? 1.0F : 0; }

struct DuelMove {
  // A small pattern's first weight is for the swing, and the others are for the knots.
  static constexpr std::uint32_t knots = DuelPatterns::weights_of_small - 1;

  // So that one step of packing suits both kinds of weight.
  static constexpr float points_of_unit_swing = 128;

  Direction direction;
  Grid4 grid;  // Before the spawn.
  float gain;
  float lead;     // The mover's, with the gain.
  float locking;  // The chance that the spawn locks the board.
  DuelReplies replies;
  DuelPatterns patterns;

  float swing;
  std::uint32_t knot;  // The one below the lead with the swing, from 1.
  float past_knot;     // From 0 there to 1 at the next.
  float if_open;       // The chance of winning if the spawn does not lock the board.
  float chance;

  // Finds what needs no weights.
  void describe(const Grid4::Slide& slide, float lead_before) {
    grid = slide.grid;
    gain = static_cast<float>(slide.gained());
    lead = lead_before + gain;
    replies = DuelReplies{grid};
    patterns.find(grid, replies);

    locking = 0;
    const unsigned empty = grid.empty_cells();
    if (replies.threat > 0 || !std::has_single_bit(empty)) return;
    if (grid.with(std::countr_zero(empty), Cell::two()).is_locked()) locking += 0.9F;
    if (grid.with(std::countr_zero(empty), Cell::four()).is_locked()) locking += 0.1F;
  }

  // The weights correct two rules of thumb: the opponent takes most of what it can, and the odds
  // rise with the lead. So tiles and leads that no training saw are still judged sensibly.
  template <class Weights>
  void judge(const Weights& network) {
    swing = swing_by(network);
    const float outlook = lead + swing;
    const float doublings = std::copysign(std::log2(1 + std::abs(outlook) / 32), outlook);
    const float place = std::clamp(doublings / 1.5F + (knots + 1) / 2.0F, 1.0F, float{knots});
    knot = std::min(static_cast<std::uint32_t>(place), knots - 1);
    past_knot = place - static_cast<float>(knot);
    const float logit = 0.6F * doublings +
                        (1 - past_knot) * network.sum_of(patterns.small_at(knot)) +
                        past_knot * network.sum_of(patterns.small_at(knot + 1));
    if_open = 1 / (1 + std::exp(-logit));
    chance = with_locking(if_open);
  }

  template <class Weights>
  [[nodiscard]] float swing_by(const Weights& network) const {
    const float learned = network.sum_of(patterns.small) + network.sum_of(patterns.large);
    return points_of_unit_swing * learned - 0.35F * static_cast<float>(replies.threat) -
           0.45F * static_cast<float>(replies.net_threat);
  }

  [[nodiscard]] float with_locking(float chance_if_open) const {
    return locking * duel_result(lead) + (1 - locking) * chance_if_open;
  }
};

// The moves of a player who leads by `lead`, judged by the network with no search.
class DuelMoves {
 public:
  // All are looked up before any is summed, so that their cache misses overlap.
  template <class Weights>
  DuelMoves(const Weights& network, Grid4 grid, float lead) {
    grid.for_each_slide([&](Direction direction, const Grid4::Slide& slide) {
      DuelMove& move = moves_[count_++];
      move.direction = direction;
      move.describe(slide, lead);
      network.prefetch_sum(move.patterns.small);
      network.prefetch_sum(move.patterns.large);
    });
    for (DuelMove& move : all()) move.judge(network);
  }

  [[nodiscard]] std::span<DuelMove> all() { return {moves_.data(), count_}; }
  [[nodiscard]] std::span<const DuelMove> all() const { return {moves_.data(), count_}; }
  [[nodiscard]] bool is_locked() const { return count_ == 0; }

  // There must be one.
  [[nodiscard]] const DuelMove& best() const {
    return *std::ranges::max_element(all(), {}, &DuelMove::chance);
  }

 private:
  std::array<DuelMove, all_directions.size()> moves_;
  std::size_t count_ = 0;
};

}  // namespace tilebout::bots
