#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "server/core/base/messages.hpp"
#include "server/core/base/settings.hpp"
#include "server/core/storage/stored_tournament.hpp"

namespace tilebout::server::tournament {

// docs/limits.md lists these.
namespace limits {

inline constexpr std::size_t title_characters = 80;
inline constexpr std::uint32_t swiss_rounds = 20;
inline constexpr std::chrono::hours longest_duration{12};
inline constexpr std::chrono::days start_ahead{30};
inline constexpr std::chrono::days left_unstarted{7};
inline constexpr std::chrono::hours hold{1};
inline constexpr std::size_t pairings = 50'000;
inline constexpr std::size_t entrants_ever = 2'000;  // With those who went before the start.

// Of those that are not over.
inline constexpr std::size_t for_a_host = 5;
inline constexpr std::size_t for_an_address = 50;
inline constexpr std::size_t in_all = 500;
inline constexpr std::size_t entered_at_once = 10;

}  // namespace limits

// The first row of a new tournament, with all that the host left out, or what is not allowed.
[[nodiscard]] Result<stored::TournamentRow, v1::Error> first_row_for(
    const v1::TournamentSettings& asked, const Settings& settings, WallTime now);

// Nothing if it has none, or if the stored ones cannot be read.
[[nodiscard]] std::optional<Rules> rules_in(const stored::TournamentRow& row);

[[nodiscard]] constexpr WallTime stored_time(std::int64_t milliseconds) {
  return WallTime{WallTime::duration{milliseconds}};
}

[[nodiscard]] constexpr std::int64_t to_stored(WallTime time) {
  return time.time_since_epoch().count();
}

// When a tournament that is open starts by itself, and when a timed one closes.
[[nodiscard]] std::optional<WallTime> starts_at(const StoredTournament& tournament);
[[nodiscard]] std::optional<WallTime> closes_at(const StoredTournament& tournament);

}  // namespace tilebout::server::tournament
