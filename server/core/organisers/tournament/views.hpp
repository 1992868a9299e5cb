#pragma once

#include <cstddef>
#include <string>

#include "server/core/organisers/tournament/standings.hpp"

// From a tournament's rows to the messages that show it, for the lobby and the HTTP routes alike.
namespace tilebout::server::tournament {

inline constexpr std::size_t rows_for_a_follower = 20;
inline constexpr std::size_t most_current_pairings = 10;

// For one that makes no more pairings.
[[nodiscard]] std::string why_over(v1::TournamentState state);

// Why a newcomer cannot enter just now, whoever they are. Empty if they can.
[[nodiscard]] std::string why_closed(const StoredTournament& tournament);

[[nodiscard]] Number rounds_of(const StoredTournament& tournament);

[[nodiscard]] v1::Player player_in(const StoredEntrant& entrant);

[[nodiscard]] v1::Standing standing_of(const StoredTournament& tournament, Number entrant,
                                       const Tally& tally);

[[nodiscard]] v1::Pairing pairing_of(const StoredTournament& tournament, const Standings& standings,
                                     Number number);

// With that many rows of the standings.
[[nodiscard]] v1::Tournament view_of(const StoredTournament& tournament, const Standings& standings,
                                     std::size_t rows, WallTime now);

// For a tournament as a list reads it.
[[nodiscard]] v1::Tournament summary_of(const StoredTournament& tournament, WallTime now);

// Sets the times that count down.
void update_countdowns(v1::Tournament& view, const StoredTournament& tournament, WallTime now);

[[nodiscard]] std::uint32_t milliseconds_in(Duration left);

}  // namespace tilebout::server::tournament
