#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "engine/bots/master/learned_weights.hpp"
#include "engine/bots/master/tuples.hpp"
#include "engine/grid4.hpp"

// How the duel's network judges a move: by the mover's chance of winning, where a draw counts half.
//
// That chance is no sum of a board's worth and the lead's, since the leader wants the board to lock
// and the other player wants it to stay open. So the network takes two steps. It first estimates
// the "swing", which is how many points more than the opponent the mover will make in the next few
// moves. The lead with the swing then picks the weights whose sum is the chance's logit. Each
// pattern has one for each of seven leads, the "knots", and other leads mix the two nearest.
// Not public.
namespace tilebout::bots {

// The outer and inner lines, and the squares in a corner and at an edge.
inline constexpr std::array duel_tuples{Tuple{{0, 4}}, Tuple{{4, 4}}, Tuple{{0, 2}, {4, 2}},
                                        Tuple{{1, 2}, {5, 2}}};

// For a player who leads by so much when the board locks.
inline float duel_result(float lead) { return lead == 0 ? 0.5F : lead > 0 ? 1.0F : 0; }

struct DuelMove {
  // A pattern's weights stand together, in one cache line: that of the swing, and then the knots'.
  static constexpr std::uint32_t knots = 7;
  static constexpr std::uint32_t pattern_weights = 1 + knots;
  static constexpr std::uint32_t table_weights = pattern_weights << 16;
  static constexpr std::size_t summaries = 5;
  static constexpr std::uint32_t weights = (duel_tuples.size() + summaries) * table_weights;

  // So that one step of packing suits both kinds of weight.
  static constexpr float points_of_unit_swing = 128;

  using Patterns = std::array<std::uint32_t, 4 * duel_tuples.size() + summaries>;

  Direction direction;
  Grid4 grid;  // Before the spawn.
  float gain;
  float lead;     // The mover's, with the gain.
  float threat;   // The most that a slide of `grid` gains.
  float locking;  // The chance that the spawn locks the board.
  Patterns patterns;

  float swing;
  std::uint32_t knot;  // The place among a pattern's weights of the knot below.
  float past_knot;     // From 0 there to 1 at the next.
  float if_open;       // The chance of winning if the spawn does not lock the board.
  float chance;

  // Finds what needs no weights.
  void describe(const Grid4::Slide& slide, float lead_before) {
    grid = slide.grid;
    gain = static_cast<float>(slide.gained());
    lead = lead_before + gain;
    const auto across = static_cast<unsigned>(grid.slide<Direction::left>().gained());
    const auto along = static_cast<unsigned>(grid.slide<Direction::up>().gained());
    threat = static_cast<float>(std::max(across, along));
    find_patterns(std::max(across, along), std::min(across, along));

    locking = 0;
    if (const unsigned empty = grid.empty_cells(); threat == 0 && std::has_single_bit(empty)) {
      const int cell = std::countr_zero(empty);
      if (grid.with(cell, Cell::two()).is_locked()) locking += 0.9F;
      if (grid.with(cell, Cell::four()).is_locked()) locking += 0.1F;
    }
  }

  // What the network has not learned is left to two rules of thumb: the opponent takes most of what
  // it can, and the odds rise with the lead. So tiles that it has never seen are judged sensibly.
  template <class Weights>
  void judge(const Weights& network) {
    swing = points_of_unit_swing * network.sum_of(patterns) - 0.8F * threat;
    const float outlook = lead + swing;
    const float doublings = std::copysign(std::log2(1 + std::abs(outlook) / 32), outlook);
    const float place = std::clamp(doublings / 1.5F + (knots + 1) / 2.0F, 1.0F, float{knots});
    knot = std::min(static_cast<std::uint32_t>(place), knots - 1);
    past_knot = place - static_cast<float>(knot);
    const float logit = 0.6F * doublings + (1 - past_knot) * network.sum_of(features_at(knot)) +
                        past_knot * network.sum_of(features_at(knot + 1));
    if_open = 1 / (1 + std::exp(-logit));
    chance = with_locking(if_open);
  }

  [[nodiscard]] float with_locking(float chance_if_open) const {
    return locking * duel_result(lead) + (1 - locking) * chance_if_open;
  }

  [[nodiscard]] Patterns features_at(std::uint32_t place) const {
    Patterns features;
#pragma GCC unroll 32
    for (std::size_t i = 0; i < features.size(); ++i) features[i] = patterns[i] + place;
    return features;
  }

 private:
  void find_patterns(unsigned larger_gain, unsigned smaller_gain) {
    const std::uint64_t nibbles = grid.nibbles();
    const auto views = views_of(nibbles);
    std::uint32_t* out = patterns.data();

    // Each tuple is symmetrical, so two views show it the same cells. One reading stands for both.
    constexpr std::array<std::size_t, 8> mirror_images{0, 1, 2, 3, 4, 5, 6, 7};
    constexpr std::array<std::size_t, 8> transpositions{0, 4, 1, 6, 2, 5, 3, 7};
#pragma GCC unroll 4
    for (std::uint32_t table = 0; table < duel_tuples.size(); ++table) {
      const Tuple& tuple = duel_tuples[table];
      const auto& pairs = table == 2 ? transpositions : mirror_images;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < pairs.size(); i += 2) {
        const auto reading = std::min(tuple.in(views[pairs[i]]), tuple.in(views[pairs[i + 1]]));
        *out++ = table * table_weights + reading * pattern_weights;
      }
    }

    std::uint32_t table = duel_tuples.size();
    for (const std::uint32_t summary : summaries_of(nibbles, larger_gain, smaller_gain)) {
      *out++ = table++ * table_weights + summary * pattern_weights;
    }
  }

  // What no four cells show: which tiles there are, how much room is left, and what can be gained.
  [[nodiscard]] std::array<std::uint32_t, summaries> summaries_of(std::uint64_t nibbles,
                                                                  unsigned larger_gain,
                                                                  unsigned smaller_gain) const {
    std::uint64_t counts = 0;  // A nibble for each rank. No slide leaves 16 of a kind.
#pragma GCC unroll 16
    for (int cell = 0; cell < Grid4::cells; ++cell) {
      counts += std::uint64_t{1} << 4 * (nibbles >> 4 * cell & 15);
    }
    const auto size_of = [](unsigned number) {
      return std::min<std::uint32_t>(std::bit_width(number), 15);
    };
    const std::uint32_t room = counts & 15;
    const std::uint32_t little_room = std::min(room, 7U);
    const std::uint32_t few = up_to_three(counts);
    const auto largest = static_cast<std::uint32_t>(std::bit_width(counts) - 1) / 4;
    const auto progress = static_cast<std::uint32_t>(std::min<Score>(grid.sum() / 16, 255));
    return {few >> 8 & 0xffff,                       // From 16 to 2048.
            little_room << 10 | (few >> 2 & 0x3ff),  // From 2 to 32.
            size_of(larger_gain) << 7 | size_of(smaller_gain) << 3 | little_room,
            progress << 4 | room, largest << 4 | room};
  }

  // Each nibble in two bits, where more than 3 counts as 3.
  static std::uint32_t up_to_three(std::uint64_t counts) {
    const std::uint64_t many = (counts >> 2 | counts >> 3) & 0x1111111111111111;
    std::uint64_t bits = (counts | 3 * many) & 0x3333333333333333;
    bits = (bits | bits >> 2) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits >> 4) & 0x00ff00ff00ff00ff;
    bits = (bits | bits >> 8) & 0x0000ffff0000ffff;
    return static_cast<std::uint32_t>(bits | bits >> 16);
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
      network.prefetch_sum(move.patterns);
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
