#pragma once

#include <array>
#include <cmath>

#include "engine/bots/master/battle_side.hpp"
#include "engine/bots/master/tuples.hpp"

// The battle's network gives one side's strength between a slide and its spawn. A locked board has
// strength 0, and one that only stays alive has 1. Each stone that it will throw and each move that
// it will make add a little, and all of it counts for less the further off it is. That teaches
// something with every move, where wins alone would teach once in thousands. Not public.
namespace tilebout::bots {

class BattleNetwork {
  static constexpr std::array board_tuples{Tuple{{0, 5}}, Tuple{{4, 5}}, Tuple{{0, 3}, {4, 2}}};

  // These have weights of their own for each stage of reloading, and for each degree of threat.
  static constexpr std::array line_tuples{Tuple{{0, 4}}, Tuple{{4, 4}}};
  static constexpr std::array square_tuples{Tuple{{0, 2}, {4, 2}}, Tuple{{1, 2}, {5, 2}}};
  static constexpr std::uint32_t stages = 4;

  // Each of these is a table over three numbers below 16 that sum the side up.
  static constexpr std::uint32_t summaries = 6;
  static constexpr std::uint32_t summary_weights = 16 * 16 * 16;

  static constexpr std::uint32_t first_line = weights_of(board_tuples);
  static constexpr std::uint32_t first_square = first_line + stages * weights_of(line_tuples);
  static constexpr std::uint32_t first_summary = first_square + stages * weights_of(square_tuples);

 public:
  static constexpr std::uint32_t weights = first_summary + summaries * summary_weights;

  using Features =
      std::array<std::uint32_t,
                 8 * (board_tuples.size() + line_tuples.size() + square_tuples.size()) + summaries>;

  static void find_features(const BattleSide& side, Features& features) {
    const int reload = scale_of((side.loaded_in - 1) / side.pace);
    const int fall = side.incoming == 0 ? 0 : scale_of((side.due_in - 1) / side.pace);
    const int incoming = std::min(side.incoming, 7);
    const int can_cancel = side.loaded_in < side.due_in && fall > 0 ? 8 : 0;
    const int stage = reload == 0 ? 0 : reload < 4 ? 1 : reload < 8 ? 2 : 3;
    const int threat = incoming == 0 ? 0 : can_cancel != 0 ? 1 : incoming < 3 || fall > 6 ? 2 : 3;

    const auto views = views_of(side.grid.nibbles(14));
    std::uint32_t* out = write_features<board_tuples>(views, 0, features.data());
    out = write_features<line_tuples>(views, first_line + stage * weights_of(line_tuples), out);
    out = write_features<square_tuples>(views, first_square + threat * weights_of(square_tuples),
                                        out);

    const auto [empty, stones] = census_of(side.grid);
    const int ready = side.ready_volley();
    const int pace = scale_of(side.pace / 25);
    std::uint32_t table = first_summary;
    const auto summarize = [&](int one, int two, int three) {
      *out++ = table + (std::min(one, 15) << 8 | std::min(two, 15) << 4 | std::min(three, 15));
      table += summary_weights;
    };
    summarize(incoming + can_cancel, fall, empty);
    summarize(incoming + can_cancel, stones, empty);
    summarize(incoming + can_cancel, reload, ready);
    summarize(incoming + can_cancel, fall, ready);
    summarize(pace, side.loaded_in / 200, ready);
    summarize(pace, stones, std::popcount(side.grid.cells_from_rank(6)));
  }

  static float strength_of_sum(float sum) { return 1 + sum; }

  // Stones that cancel earn nothing here, since the side is the stronger for being rid of them.
  static float reward_of(const BattleMove& move) {
    constexpr float per_move = 0.0008F;
    constexpr float per_thrown_stone = 0.02F;
    return per_move + per_thrown_stone * static_cast<float>(move.thrown);
  }

  // What a strength that is reached after `time` milliseconds is worth now.
  static float discounted(float strength, int time) {
    constexpr float horizon = 20'000;
    return 1 + (strength - 1) * std::exp(static_cast<float>(-time) / horizon);
  }

 private:
  // Exact up to 4, and then two steps for each doubling.
  static int scale_of(int number) {
    if (number < 4) return std::max(number, 0);
    const auto bits = static_cast<int>(std::bit_width(static_cast<unsigned>(number)));
    return 2 * bits - 2 + (number >> (bits - 2) & 1);
  }
};

}  // namespace tilebout::bots
