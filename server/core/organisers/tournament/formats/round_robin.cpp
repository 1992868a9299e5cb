#include "server/core/organisers/tournament/pairing/round_robin.hpp"

#include "server/core/organisers/tournament/format.hpp"

namespace tilebout::server::tournament {
namespace {

class RoundRobin final : public Format {
 public:
  RoundRobin()
      : Format({.name = "a round robin", .most_entrants = 20, .half_points_for_a_bye = 0}) {}

  [[nodiscard]] Number rounds_for(Number entrants) const override {
    return pairing::round_robin_rounds(entrants);
  }

  [[nodiscard]] TieBreaks tie_breaks(const Tally& tally) const override {
    return {tally.sonneborn_berger, 0};
  }

  void show(const StoredEntrant& /*entrant*/, const Tally& tally,
            v1::Standing& row) const override {
    row.set_sonneborn_berger(static_cast<double>(tally.sonneborn_berger) / 4);
  }

  // One who has withdrawn keeps their place in the circle, and so forfeits.
  [[nodiscard]] Next next(const StoredTournament& tournament, std::size_t unfinished,
                          const Presence& /*presence*/) const override {
    if (unfinished > 0) return {};
    const std::vector<Number> seeded = by_seed(tournament);
    const auto entrants = static_cast<Number>(seeded.size());
    const Number round = tournament.row.round();
    if (entrants < 2 || round >= rounds_for(entrants))
      return {.end = v1::TOURNAMENT_END_PLAYED_OUT};
    if (!has_two_active(tournament)) return {.end = v1::TOURNAMENT_END_NO_PAIRING};

    std::vector<pairing::Pair> pairs = pairing::round_robin_round(entrants, round);
    for (pairing::Pair& pair : pairs) {
      pair.first = seeded[pair.first];
      if (pair.second) pair.second = seeded[*pair.second];
    }
    return round_of(pairs, round + 1);
  }
};

}  // namespace

const Format& round_robin_format() {
  static const RoundRobin format;
  return format;
}

}  // namespace tilebout::server::tournament
