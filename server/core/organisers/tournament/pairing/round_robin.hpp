#pragma once

#include <vector>

#include "server/core/organisers/tournament/pairing/pair.hpp"

namespace tilebout::server::pairing {

[[nodiscard]] Number round_robin_rounds(Number entrants);

// By the circle method, with any bye last. Entrants and rounds are numbered from 0.
[[nodiscard]] std::vector<Pair> round_robin_round(Number entrants, Number round);

}  // namespace tilebout::server::pairing
