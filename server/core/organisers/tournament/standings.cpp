#include "server/core/organisers/tournament/standings.hpp"

#include <algorithm>
#include <tuple>

#include "server/core/organisers/tournament/format.hpp"

namespace tilebout::server::tournament {
namespace {

// Returns the half points that the side earns.
int add_up(const Format& format, const PairingRow& pairing, int side, Tally& tally) {
  if (pairing.state() == v1::PAIRING_STATE_LATE_ENTRY) return for_a_draw;
  if (pairing.state() == v1::PAIRING_STATE_BYE) {
    ++tally.byes;
    return format.traits.half_points_for_a_bye;
  }
  if (!was_contested(pairing)) return 0;

  const int result = result_for(pairing, side);
  ++(result == for_a_win ? tally.wins : result == for_a_draw ? tally.draws : tally.losses);
  tally.last_opponent = pairing.entrants(1 - side);
  if (pairing.state() == v1::PAIRING_STATE_PLAYED) {
    tally.last_seat = both_seats.at(side);
    tally.seat_balance += side == 0 ? 1 : -1;
  }
  return format.score(pairing, result, tally);
}

void add_opponents_points(const StoredTournament& tournament, std::vector<Tally>& tallies) {
  for (const PairingRow& pairing : tournament.pairings) {
    if (!was_contested(pairing)) continue;
    for (const int side : {0, 1}) {
      Tally& tally = tallies[pairing.entrants(side)];
      const std::int64_t opponents = tallies[pairing.entrants(1 - side)].half_points;
      tally.buchholz += opponents;
      tally.sonneborn_berger += result_for(pairing, side) * opponents;
    }
  }
}

void rank(const StoredTournament& tournament, Standings& standings) {
  const Format& format = format_of(tournament);
  const auto worth = [&](Number number) {
    const Tally& tally = standings.tallies[number];
    const StoredEntrant& entrant = tournament.entrants[number];
    const bool stays = entrant.row.state() != v1::ENTRANT_STATE_REMOVED;
    return std::tuple{stays, format.merit(entrant, tally), format.tie_breaks(tally)};
  };
  std::vector<Number>& order = standings.best_first = by_seed(tournament);
  for (const StoredEntrant& entrant : tournament.entrants) {
    if (entrant.counts() && entrant.row.seed() == 0) order.push_back(entrant.number);
  }
  std::ranges::stable_sort(order, std::greater{}, worth);
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    const bool is_level = i > 0 && worth(order[i]) == worth(order[i - 1]);
    standings.tallies[order[i]].rank = is_level ? standings.tallies[order[i - 1]].rank : i + 1;
  }
}

}  // namespace

bool has_ended(const PairingRow& pairing) {
  return pairing.state() != v1::PAIRING_STATE_WAITING &&
         pairing.state() != v1::PAIRING_STATE_PLAYING;
}

bool was_contested(const PairingRow& pairing) {
  return pairing.state() == v1::PAIRING_STATE_PLAYED ||
         pairing.state() == v1::PAIRING_STATE_FORFEIT;
}

int result_for(const PairingRow& pairing, int side) {
  if (pairing.has_winner()) return static_cast<int>(pairing.winner()) == side ? for_a_win : 0;
  return pairing.state() == v1::PAIRING_STATE_PLAYED ? for_a_draw : 0;
}

Standings Standings::of(const StoredTournament& tournament) {
  const Format& format = format_of(tournament);
  Standings standings{.tallies = std::vector<Tally>(tournament.entrants.size())};
  standings.half_points.reserve(tournament.pairings.size());
  for (const PairingRow& pairing : tournament.pairings) {
    std::array<int, 2>& earned = standings.half_points.emplace_back();
    for (int side = 0; side < pairing.entrants_size(); ++side) {
      Tally& tally = standings.tallies[pairing.entrants(side)];
      earned.at(side) = add_up(format, pairing, side, tally);
      tally.half_points += earned.at(side);
    }
  }
  add_opponents_points(tournament, standings.tallies);
  rank(tournament, standings);
  return standings;
}

std::vector<Number> by_seed(const StoredTournament& tournament) {
  std::vector<Number> seeded;
  for (const StoredEntrant& entrant : tournament.entrants) {
    if (entrant.counts() && entrant.row.seed() > 0) seeded.push_back(entrant.number);
  }
  std::ranges::stable_sort(seeded, {},
                           [&](Number number) { return tournament.entrants[number].row.seed(); });
  return seeded;
}

}  // namespace tilebout::server::tournament
