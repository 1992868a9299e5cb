#include "server/core/organisers/tournament/pairing/knockout.hpp"

#include <bit>

#include "engine/check.hpp"

namespace tilebout::server::pairing {

Number knockout_rounds(Number entrants) {
  return entrants < 2 ? 0 : static_cast<Number>(std::bit_width(entrants - 1));
}

std::vector<Pair> knockout_first_round(Number entrants) {
  TILEBOUT_CHECK(entrants >= 2);

  // From the final backwards: each seed comes from a tie with the worst seed that it could have.
  std::vector<Pair> ties{{0, 1}};
  for (Number places = 4; places / 2 < entrants; places *= 2) {
    std::vector<Pair> earlier;
    for (const Pair& tie : ties) {
      for (const Number seed : {tie.first, *tie.second})
        earlier.push_back({seed, places - 1 - seed});
    }
    ties = std::move(earlier);
  }
  for (Pair& tie : ties) {
    if (*tie.second >= entrants) tie.second.reset();
  }
  return ties;
}

}  // namespace tilebout::server::pairing
