#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/arena/csv_rows.hpp"

namespace tilebout::arena {

// Each is a heading, a number from 1 or a letter from A. One that is empty is to be found.
struct WantedColumns {
  std::string name;
  std::string bot;

  [[nodiscard]] bool any() const { return !name.empty() || !bot.empty(); }
};

// Where a roster has its names and its bots.
struct RosterColumns {
  std::size_t name = 0;
  std::size_t bot = 1;
  std::optional<std::size_t> heading;  // A place among the rows.
};

// Throws client::Failure, which asks for the flags, if the heading leaves it unclear.
[[nodiscard]] RosterColumns find_columns(const std::vector<CsvRow>& rows,
                                         const WantedColumns& wanted);

}  // namespace tilebout::arena
