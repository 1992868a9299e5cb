#include "server/core/organisers/tournament/damage.hpp"

#include <algorithm>
#include <set>

#include "engine/run.hpp"
#include "server/core/organisers/match_request.hpp"
#include "server/core/organisers/tournament/format.hpp"
#include "server/core/organisers/tournament/settings.hpp"

namespace tilebout::server::tournament {
namespace {

// Protobuf refuses to write a later or an earlier one as JSON.
bool are_times(const stored::TournamentRow& row) {
  constexpr std::int64_t end_of_9999 = 253'402'300'799;
  const google::protobuf::Timestamp& start = row.settings().starts_at();
  const auto is_time = [](std::int64_t ms) { return ms >= 0 && ms / 1'000 <= end_of_9999; };
  return start.seconds() >= 0 && start.seconds() <= end_of_9999 && start.nanos() >= 0 &&
         start.nanos() < std::nano::den &&
         std::ranges::all_of(
             std::array{row.created_at(), row.started_at(), row.ended_at(), row.held_until()},
             is_time);
}

bool is_sound(const PairingRow& pairing, const std::vector<StoredEntrant>& entrants) {
  const bool is_alone =
      pairing.state() == v1::PAIRING_STATE_BYE || pairing.state() == v1::PAIRING_STATE_LATE_ENTRY;
  if (pairing.state() == v1::PAIRING_STATE_UNSPECIFIED ||
      !v1::PairingState_IsValid(pairing.state()) || pairing.entrants_size() != (is_alone ? 1 : 2) ||
      !std::ranges::all_of(pairing.entrants(), [&](Number one) {
        return one < entrants.size() && entrants[one].counts();
      })) {
    return false;
  }
  if (is_alone) return !pairing.has_winner();
  return pairing.entrants(0) != pairing.entrants(1) && !pairing.event().empty() &&
         pairing.winner() < 2 && pairing.conceded() < 2;
}

}  // namespace

std::optional<std::string> damage_in_first_row(const StoredTournament& tournament) {
  const stored::TournamentRow& row = tournament.row;
  if (tournament.state == v1::TOURNAMENT_STATE_UNSPECIFIED) return "it has no state";
  const Format* format = find_format(row.settings().format());
  if (format == nullptr ||
      (format->traits.has_runs ? run_board_named(row.settings().board()) == nullptr
                               : !rules_in(row)) ||
      row.settings().first_to() > MatchRequest::longest_series ||
      std::max(row.rounds(), row.settings().rounds()) > limits::swiss_rounds) {
    return "its settings cannot be read";
  }
  if (!are_times(row)) return "one of its times is no time";
  return std::nullopt;
}

std::optional<std::string> damage_in(const StoredTournament& tournament) {
  if (auto damage = damage_in_first_row(tournament)) return damage;
  std::set<PlayerId> players{PlayerId::house};
  for (const StoredEntrant& entrant : tournament.entrants) {
    if (entrant.number != players.size() - 1 || !players.insert(entrant.player).second ||
        !v1::EntrantState_IsValid(entrant.row.state())) {
      return "the row of an entrant is missing or cannot be read";
    }
  }
  std::set<Number> paired;
  for (const PairingRow& pairing : tournament.pairings) {
    if (!is_sound(pairing, tournament.entrants)) {
      return "the row of a pairing is missing or cannot be read";
    }
    for (const Number entrant : pairing.entrants()) {
      if (!has_ended(pairing) && !paired.insert(entrant).second)
        return "an entrant is paired twice";
    }
  }
  return std::nullopt;
}

}  // namespace tilebout::server::tournament
