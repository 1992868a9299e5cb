#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/arena/entrants.hpp"
#include "client/arena/roster_columns.hpp"

namespace tilebout::arena {

inline constexpr std::size_t max_entrants = 500;

struct Roster {
  std::vector<Entrant> entrants;

  // For a person to check: who plays as what, and each row that was not taken as it stands.
  std::string account;
};

// From a table with a name and a bot in each row, as docs/contest.md describes it. Throws
// client::Failure.
[[nodiscard]] Roster read_roster(const std::filesystem::path& path,
                                 const WantedColumns& wanted = {});

}  // namespace tilebout::arena
