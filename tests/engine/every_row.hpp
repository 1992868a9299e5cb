#pragma once

#include <cstdint>
#include <string>

namespace tilebout::testing {

struct RowsCompared {
  std::int64_t rows = 0;
  std::string difference;  // The first.
};

// Slides every row that a 4 x 4 board can have, all four ways on a Grid4, against the plain `move`.
[[nodiscard]] RowsCompared compare_every_row();

}  // namespace tilebout::testing
