#pragma once

#include <vector>

#include "server/core/organisers/tournament/pairing/pair.hpp"

namespace tilebout::server::pairing {

[[nodiscard]] Number knockout_rounds(Number entrants);

// The first round from the top of the bracket down, for two or more seeds, of whom 0 is the best.
// The winners of ties 2n and 2n + 1 meet next. The better seed is `first`, and byes go to the best.
[[nodiscard]] std::vector<Pair> knockout_first_round(Number entrants);

}  // namespace tilebout::server::pairing
