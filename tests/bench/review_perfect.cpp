#include "tests/bench/review_perfect.hpp"

#include <algorithm>

#include "engine/bots/master/tuples.hpp"

namespace tilebout::bench {
namespace {

template <class Value>
double mean_over_spawns(Grid4 grid, Value value) {
  const unsigned empty = grid.empty_cells() & 0xff;
  double sum = 0;
  for (unsigned left = empty; left != 0; left &= left - 1) {
    const int cell = std::countr_zero(left);
    sum += 0.9 * value(grid.with(cell, Cell::two())) + 0.1 * value(grid.with(cell, Cell::four()));
  }
  return sum / std::popcount(empty);
}

}  // namespace

bots::Worths PerfectPlay::values_of_moves(const Board& board) {
  bots::Worths values;
  Grid4::holding(board).for_each_slide<2, 4>([&](Direction direction, const Grid4::Slide& slide) {
    values.at(static_cast<std::size_t>(direction)) =
        static_cast<float>(slide.gained()) + value_before_spawn(slide.grid);
  });
  return values;
}

double PerfectPlay::mean_score() {
  return mean_over_spawns({}, [&](Grid4 one_tile) { return value_before_spawn(one_tile); });
}

float PerfectPlay::value_before_slide(Grid4 grid) {
  float best = 0;
  grid.for_each_slide<2, 4>([&](Direction /*direction*/, const Grid4::Slide& slide) {
    best = std::max(best, static_cast<float>(slide.gained()) + value_before_spawn(slide.grid));
  });
  return best;
}

float PerfectPlay::value_before_spawn(Grid4 grid) {
  const auto key =
      static_cast<std::uint32_t>(std::ranges::min(bots::views_of<2, 4>(grid.nibbles())));
  if (const Entry& known = entry_for(key); known.key == key) return known.value;
  const auto value = static_cast<float>(
      mean_over_spawns(grid, [&](Grid4 spawned) { return value_before_slide(spawned); }));
  entry_for(key) = {key, value};
  return value;
}

// The key's own entry, or the free one where it belongs. The game's positions fill under half.
PerfectPlay::Entry& PerfectPlay::entry_for(std::uint32_t key) {
  std::size_t slot = key * 0x9e3779b97f4a7c15 >> (64 - table_bits);
  while (table_[slot].key != key && table_[slot].key != 0) slot = (slot + 1) % table_.size();
  return table_[slot];
}

}  // namespace tilebout::bench
