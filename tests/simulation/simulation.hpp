#pragma once

#include <cstdint>
#include <string>

namespace tilebout::testing {

// Planted to show that the simulation can fail.
enum class Fault : std::uint8_t {
  none,
  confirms_before_commit,
  forgets_that_a_match_ended,
  reads_stale_ratings,
  forgets_live_matches,
  misses_disconnections,
  alters_a_stored_seed,
  commits_without_a_lease,
  recovers_without_the_journal,
  damage_spreads,
  refusal_spreads,
  dodger_changes_address,
  loses_statuses,
  forgets_series,
  forgets_a_win,
  forgets_tournaments,
  forgets_a_pairing,
  forgets_who_won_a_pairing,
  stores_a_wrong_rank,
  an_entrant_stays_away,
  journal_loses_runs,
  forgets_records,
};

enum class Layout : std::uint8_t { one_server, cluster };

struct SimulationReport {
  std::string violation;  // Empty if every requirement held.
  std::uint64_t matches = 0;
  std::uint64_t rated = 0;
  std::uint64_t series = 0;
  std::uint64_t by_name = 0;      // Matches that came of a challenge by name.
  std::uint64_t calls = 0;        // From a match against the house.
  std::uint64_t tournaments = 0;  // That were finished, and not cancelled.
  std::uint64_t pairings_played = 0;
  std::uint64_t forfeits = 0;
  std::uint64_t deltas = 0;
  std::uint64_t runs_ended = 0;
  std::uint64_t run_moves = 0;
  std::uint64_t crashes = 0;
  std::uint64_t outages = 0;
  std::uint64_t freezes = 0;
  std::uint64_t lost_packets = 0;
  std::uint64_t set_aside = 0;

  friend bool operator==(const SimulationReport&, const SimulationReport&) = default;
};

// Runs the real server core and real client logic through a storm that the seed chooses, lets it
// all settle, and checks what was announced against what is stored.
[[nodiscard]] SimulationReport simulate(std::uint64_t seed, Layout layout,
                                        Fault fault = Fault::none);

}  // namespace tilebout::testing
