#pragma once

#include <optional>
#include <string>

#include "server/core/storage/stored_tournament.hpp"

namespace tilebout::server::tournament {

// What is wrong with a tournament's first row, if anything. That is all that a list has.
[[nodiscard]] std::optional<std::string> damage_in_first_row(const StoredTournament& tournament);

// The same for all its rows. Nothing else here may be given a tournament that is damaged.
[[nodiscard]] std::optional<std::string> damage_in(const StoredTournament& tournament);

}  // namespace tilebout::server::tournament
