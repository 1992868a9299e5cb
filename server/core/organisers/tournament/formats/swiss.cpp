#include "server/core/organisers/tournament/pairing/swiss.hpp"

#include <algorithm>

#include "server/core/organisers/tournament/format.hpp"
#include "server/core/organisers/tournament/pairing/knockout.hpp"
#include "server/core/organisers/tournament/pairing/round_robin.hpp"

namespace tilebout::server::tournament {
namespace {

class Swiss final : public Format {
 public:
  Swiss()
      : Format({.name = "a Swiss",
                .fewest_to_start = 3,
                .most_entrants = 1'000,
                .takes_rounds = true,
                .makes_up_for_late = true}) {}

  [[nodiscard]] Number rounds_for(Number entrants) const override {
    return std::min(pairing::knockout_rounds(entrants) + 1, pairing::round_robin_rounds(entrants));
  }

  [[nodiscard]] bool admits_late(const stored::TournamentRow& row) const override {
    return 2 * row.round() < row.rounds();
  }

  [[nodiscard]] TieBreaks tie_breaks(const Tally& tally) const override {
    return {tally.buchholz, tally.sonneborn_berger};
  }

  void show(const StoredEntrant& /*entrant*/, const Tally& tally,
            v1::Standing& row) const override {
    row.set_buchholz(static_cast<double>(tally.buchholz) / 2);
    row.set_sonneborn_berger(static_cast<double>(tally.sonneborn_berger) / 4);
  }

  [[nodiscard]] Next next(const StoredTournament& tournament, std::size_t unfinished,
                          const Presence& /*presence*/) const override {
    const stored::TournamentRow& row = tournament.row;
    if (unfinished > 0) return {};
    if (row.round() >= row.rounds()) return {.end = v1::TOURNAMENT_END_PLAYED_OUT};
    if (!has_two_active(tournament)) return {.end = v1::TOURNAMENT_END_NO_PAIRING};
    return {.later = [field = field_of(tournament), round = row.round() + 1,
                      left = static_cast<int>(row.rounds() - row.round())] {
      const auto pairs = pairing::swiss_round(field, left);
      return pairs ? round_of(*pairs, round) : Next{.end = v1::TOURNAMENT_END_NO_PAIRING};
    }};
  }

 private:
  static std::vector<pairing::SwissEntrant> field_of(const StoredTournament& tournament) {
    std::vector<std::vector<Number>> met(tournament.entrants.size());
    for (const PairingRow& pairing : tournament.pairings) {
      if (pairing.entrants_size() < 2) continue;
      for (const int side : {0, 1})
        met[pairing.entrants(side)].push_back(pairing.entrants(1 - side));
    }
    const Standings standings = Standings::of(tournament);
    std::vector<pairing::SwissEntrant> field;
    for (const Number number : standings.best_first) {
      if (!tournament.entrants[number].is_active()) continue;
      const Tally& tally = standings.tallies[number];
      field.push_back({number, tally.half_points, std::move(met[number]), tally.byes,
                       tally.seat_balance, tally.last_seat});
    }
    return field;
  }
};

}  // namespace

const Format& swiss_format() {
  static const Swiss format;
  return format;
}

}  // namespace tilebout::server::tournament
