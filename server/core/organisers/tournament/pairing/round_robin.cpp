#include "server/core/organisers/tournament/pairing/round_robin.hpp"

#include "engine/check.hpp"

namespace tilebout::server::pairing {

Number round_robin_rounds(Number entrants) {
  return entrants < 2 ? 0 : entrants - 1 + entrants % 2;
}

// An odd number stand in a circle, and those at the same distance on either side of entrant `round`
// meet. Each is once on either side at every distance, which balances the seats. Entrant `round`
// meets the one who is outside the circle, or has the bye.
std::vector<Pair> round_robin_round(Number entrants, Number round) {
  const Number circle = round_robin_rounds(entrants);
  TILEBOUT_CHECK(round < circle);

  std::vector<Pair> pairs;
  for (Number distance = 1; distance <= circle / 2; ++distance) {
    const Number ahead = (round + distance) % circle;
    const Number behind = (round + circle - distance) % circle;
    pairs.push_back(distance % 2 == 1 ? Pair{ahead, behind} : Pair{behind, ahead});
  }
  if (circle == entrants) {
    pairs.push_back({round, std::nullopt});
  } else {
    pairs.insert(pairs.begin(), round % 2 == 0 ? Pair{round, circle} : Pair{circle, round});
  }
  return pairs;
}

}  // namespace tilebout::server::pairing
