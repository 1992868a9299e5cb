#include "server/core/organisers/tournament/format.hpp"

#include <algorithm>

#include "engine/check.hpp"

namespace tilebout::server::tournament {

const Format* find_format(v1::TournamentFormat format) {
  if (format == v1::TOURNAMENT_FORMAT_ARENA) return &arena_format();
  if (format == v1::TOURNAMENT_FORMAT_SWISS) return &swiss_format();
  if (format == v1::TOURNAMENT_FORMAT_ROUND_ROBIN) return &round_robin_format();
  if (format == v1::TOURNAMENT_FORMAT_KNOCKOUT) return &knockout_format();
  if (format == v1::TOURNAMENT_FORMAT_TIME_ATTACK) return &time_attack_format();
  return nullptr;
}

const Format& format_of(const StoredTournament& tournament) {
  const Format* format = find_format(tournament.settings().format());
  TILEBOUT_CHECK(format != nullptr);
  return *format;
}

PairingRow row_for(const pairing::Pair& pair, Number round) {
  PairingRow row;
  row.set_round(round);
  row.add_entrants(pair.first);
  if (pair.second) row.add_entrants(*pair.second);
  row.set_state(pair.second ? v1::PAIRING_STATE_WAITING : v1::PAIRING_STATE_BYE);
  return row;
}

Next round_of(const std::vector<pairing::Pair>& pairs, Number round) {
  Next next;
  for (const pairing::Pair& pair : pairs) next.pairings.push_back(row_for(pair, round));
  return next;
}

bool has_two_active(const StoredTournament& tournament) {
  return std::ranges::count_if(tournament.entrants, &StoredEntrant::is_active) >= 2;
}

}  // namespace tilebout::server::tournament
