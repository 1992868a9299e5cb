#pragma once

#include <vector>

#include "engine/bots/search.hpp"
#include "engine/grid4.hpp"

namespace tilebout::bench {

// Solo on 2x4, solved by trying every move and spawn to the end of the game. It takes 128 MB.
class PerfectPlay {
 public:
  // The mean of the points that are still to come, after each slide and with its own.
  [[nodiscard]] bots::Worths values_of_moves(const Board& board);

  [[nodiscard]] double mean_score();

 private:
  struct Entry {
    std::uint32_t key = 0;
    float value = 0;
  };

  static constexpr int table_bits = 24;

  float value_before_slide(Grid4 grid);
  float value_before_spawn(Grid4 grid);
  Entry& entry_for(std::uint32_t key);

  std::vector<Entry> table_ = std::vector<Entry>(std::size_t{1} << table_bits);
};

}  // namespace tilebout::bench
