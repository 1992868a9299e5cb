#pragma once

#include <string>

#include "tilebout/v1/tournament.pb.h"

namespace tilebout::server::net {

// For a spreadsheet: UTF-8 with a byte-order mark, a row of headings, and a row for each entrant.
[[nodiscard]] std::string standings_csv(const v1::Tournament& tournament);

}  // namespace tilebout::server::net
