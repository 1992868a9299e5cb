#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <limits>

#include "engine/bots/master/tuples.hpp"
#include "engine/grid4.hpp"

// What the duel's network sees of a board between a slide and its spawn. Not public.
namespace tilebout::bots {

// What the opponent could do next if no tile spawned. No few cells show that.
struct DuelReplies {
  int threat = 0;      // The most that a reply gains.
  int net_threat = 0;  // The same, less the most that can then be gained in answer.
  unsigned count = 0;
  unsigned gainless = 0;
  unsigned quiet = 0;  // Those that neither gain nor leave a gain, and so fill the board.

  DuelReplies() = default;

  // There must be a tile and an empty cell.
  explicit DuelReplies(Grid4 grid) : net_threat(std::numeric_limits<int>::min()) {
    grid.for_each_slide([&](Direction /*direction*/, const Grid4::Slide& reply) {
      const int gain = points_of(reply);
      const int answer = std::max(points_of(reply.grid.slide<Direction::left>()),
                                  points_of(reply.grid.slide<Direction::up>()));
      threat = std::max(threat, gain);
      net_threat = std::max(net_threat, gain - answer);
      ++count;
      gainless += gain == 0 ? 1 : 0;
      quiet += gain + answer == 0 ? 1 : 0;
    });
  }

 private:
  static int points_of(const Grid4::Slide& slide) { return static_cast<int>(slide.gained()); }
};

// The outer and inner lines, and the squares in a corner and at an edge.
inline constexpr std::array duel_small_tuples{Tuple{{0, 4}}, Tuple{{4, 4}}, Tuple{{0, 2}, {4, 2}},
                                              Tuple{{1, 2}, {5, 2}}};
inline constexpr std::array duel_large_tuples{Tuple{{0, 5}}, Tuple{{0, 3}, {4, 2}},
                                              Tuple{{4, 3}, {8, 2}}};

// A small pattern is four cells or a summary of the board. It has several weights, which stand
// together in one cache line. A large pattern is five cells, and has one.
struct DuelPatterns {
  static constexpr std::uint32_t weights_of_small = 8;
  static constexpr std::uint32_t small_table = weights_of_small << 16;
  static constexpr std::size_t summaries = 6;
  static constexpr std::uint32_t first_large = (duel_small_tuples.size() + summaries) * small_table;
  static constexpr std::uint32_t weights = first_large + weights_of(duel_large_tuples);

  using Small = std::array<std::uint32_t, 4 * duel_small_tuples.size() + summaries>;

  Small small;  // The first weight of each.
  std::array<std::uint32_t, 8 * duel_large_tuples.size()> large;

  void find(Grid4 grid, const DuelReplies& replies) {
    const auto views = views_of(grid.nibbles());
    write_features<duel_large_tuples>(views, first_large, large.data());

    // A small tuple is symmetrical, so two views show it the same cells. One reading is for both.
    constexpr std::array<std::size_t, 8> mirror_images{0, 1, 2, 3, 4, 5, 6, 7};
    constexpr std::array<std::size_t, 8> transpositions{0, 4, 1, 6, 2, 5, 3, 7};
    constexpr std::uint32_t corner = 2;
    std::uint32_t* out = small.data();
#pragma GCC unroll 4
    for (std::uint32_t table = 0; table < duel_small_tuples.size(); ++table) {
      const Tuple& tuple = duel_small_tuples[table];
      const auto& pairs = table == corner ? transpositions : mirror_images;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < pairs.size(); i += 2) {
        const auto reading = std::min(tuple.in(views[pairs[i]]), tuple.in(views[pairs[i + 1]]));
        *out++ = table * small_table + reading * weights_of_small;
      }
    }

    std::uint32_t table = duel_small_tuples.size();
    for (const std::uint32_t summary : summaries_of(grid, replies)) {
      *out++ = table++ * small_table + summary * weights_of_small;
    }
  }

  // The weight with this number, of each small pattern.
  [[nodiscard]] Small small_at(std::uint32_t number) const {
    Small features;
#pragma GCC unroll 32
    for (std::size_t i = 0; i < features.size(); ++i) features[i] = small[i] + number;
    return features;
  }

 private:
  // Which tiles there are, how much room is left, and what the opponent can do. Each has 16 bits.
  static std::array<std::uint32_t, summaries> summaries_of(Grid4 grid, const DuelReplies& replies) {
    const std::uint64_t nibbles = grid.nibbles();
    std::uint64_t counts = 0;  // A nibble for each rank. No slide leaves 16 of a kind.
#pragma GCC unroll 16
    for (int cell = 0; cell < Grid4::cells; ++cell) {
      counts += std::uint64_t{1} << 4 * (nibbles >> 4 * cell & 15);
    }
    const std::uint32_t few = up_to_three(counts);
    const std::uint32_t from_2_to_32 = few >> 2 & 0x3ff;
    const std::uint32_t from_16_to_2048 = few >> 8 & 0xffff;
    const std::uint32_t room = std::min<std::uint32_t>(counts & 15, 7);
    const auto largest = static_cast<std::uint32_t>(std::bit_width(counts) - 1) / 4;
    const auto progress = static_cast<std::uint32_t>(std::min<Score>(grid.sum() / 16, 255));
    const std::uint32_t threats = (replies.net_threat < 0 ? 256 : 0) |
                                  bits_in(replies.net_threat) << 4 | bits_in(replies.threat);
    const std::uint32_t choices = (replies.count * 5 + replies.gainless) * 5 + replies.quiet;
    return {from_16_to_2048,     room << 10 | from_2_to_32, progress << 3 | room,
            threats << 3 | room, largest << 9 | threats,    choices << 3 | room};
  }

  static std::uint32_t bits_in(int points) {
    return std::min<std::uint32_t>(std::bit_width(static_cast<unsigned>(std::abs(points))), 15);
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

}  // namespace tilebout::bots
