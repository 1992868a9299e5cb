#pragma once

#include <string>
#include <vector>

#include "client/core/columns.hpp"
#include "tilebout/v1/tournament.pb.h"

namespace tilebout::client {

// A heading and a row for each standing. The columns after the rank, the name and the points are
// in falling order of need. Before the start there are only the names.
[[nodiscard]] std::vector<TableColumn> standings_table(const v1::Tournament& tournament,
                                                       const std::vector<v1::Standing>& standings);

// How entrants with equal points are ranked, in whole lines.
[[nodiscard]] std::string tie_breaks_of(v1::TournamentFormat format);

}  // namespace tilebout::client
