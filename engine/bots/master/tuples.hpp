#pragma once

#include <array>
#include <cstdint>

#include "engine/bots/nibbles.hpp"

// The groups of cells that a network looks at, on what `Grid4::nibbles` gives. Not public.
namespace tilebout::bots {

// Cells that follow each other, row by row.
struct CellRun {
  int first = 0;
  int length = 0;

  [[nodiscard]] constexpr std::uint32_t in(std::uint64_t nibbles) const {
    return static_cast<std::uint32_t>(nibbles >> 4 * first) & ((1U << 4 * length) - 1);
  }
};

struct Tuple {
  CellRun one;
  CellRun two;
  CellRun three;

  [[nodiscard]] constexpr std::uint32_t weights() const {
    return 1U << 4 * (one.length + two.length + three.length);
  }
  [[nodiscard]] constexpr std::uint32_t in(std::uint64_t nibbles) const {
    return one.in(nibbles) | two.in(nibbles) << 4 * one.length |
           three.in(nibbles) << 4 * (one.length + two.length);
  }
};

template <std::size_t Count>
constexpr std::uint32_t weights_of(const std::array<Tuple, Count>& tuples) {
  std::uint32_t weights = 0;
  for (const Tuple& tuple : tuples) weights += tuple.weights();
  return weights;
}

// The symmetries of a board that fills the top left of the grid: eight of a square, and else four.
template <int Rows = 4, int Columns = 4>
[[gnu::always_inline]] constexpr auto views_of(std::uint64_t upright) {
  std::array<std::uint64_t, Rows == Columns ? 8 : 4> views{};
  for (std::size_t i = 0; i < views.size(); i += 4) {
    views[i] = i == 0 ? upright : transposed(upright);
    views[i + 1] = mirrored(views[i]) >> 4 * (4 - Columns);
    views[i + 2] = upside_down(views[i]) >> 16 * (4 - Rows);
    views[i + 3] = upside_down(views[i + 1]) >> 16 * (4 - Rows);
  }
  return views;
}

// Writes a feature for each tuple in each view, and returns the end of them. The tuples' weights
// follow each other from `first_weight`. It is unrolled, so that every shift and mask is a
// constant.
template <const auto& Tuples, std::size_t Views>
[[gnu::always_inline]] inline std::uint32_t* write_features(
    const std::array<std::uint64_t, Views>& views, std::uint32_t first_weight, std::uint32_t* out) {
#pragma GCC unroll 16
  for (std::size_t i = 0; i < Tuples.size(); ++i) {
    for (const std::uint64_t view : views) *out++ = first_weight + Tuples[i].in(view);
    first_weight += Tuples[i].weights();
  }
  return out;
}

}  // namespace tilebout::bots
