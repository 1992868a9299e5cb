#pragma once

#include <cstdint>
#include <vector>

#include "engine/grid4.hpp"

namespace tilebout::bots {

// Different orders of slides and spawns often lead to the same 4 x 4 grid. Not public.
class Memo {
 public:
  // It has room for two to the power of `bits`, and takes no memory until it is used.
  explicit Memo(int bits = 11) : bits_(bits) {}

  template <class Work>
  float recall(Grid4 grid, int tag, int depth, Work work) {
    if (entries_.empty()) entries_.resize(std::size_t{1} << bits_);
    const std::uint64_t key = grid.nibbles();
    Entry& entry = entries_[key * 0x9e3779b97f4a7c15 >> (64 - bits_)];
    if (entry.key == key && entry.tag == tag && entry.depth == depth) return entry.worth;
    const float worth = work();
    entry = {key, worth, static_cast<std::int16_t>(tag), static_cast<std::int16_t>(depth)};
    return worth;
  }

  template <class Work>
  float recall(const Board& /*board*/, int /*tag*/, int /*depth*/, Work work) {
    return work();
  }

 private:
  struct Entry {
    std::uint64_t key;
    float worth;
    std::int16_t tag;
    std::int16_t depth;
  };

  int bits_;
  std::vector<Entry> entries_;
};

}  // namespace tilebout::bots
