#include "tests/simulation/simulation.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <iostream>

namespace tilebout::testing {
namespace {

std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
  const char* value = ::secure_getenv(name);
  return value == nullptr ? otherwise : std::stoull(value);
}

class Simulation : public ::testing::TestWithParam<Layout> {
 protected:
  static void expect_to_find(Fault fault, const std::string& sign) {
    std::string found;
    for (std::uint64_t seed = 0; seed < 100 && found.find(sign) == std::string::npos; ++seed) {
      found = simulate(seed, GetParam(), fault).violation;
    }
    EXPECT_THAT(found, ::testing::HasSubstr(sign));
  }
};

INSTANTIATE_TEST_SUITE_P(Of, Simulation, ::testing::Values(Layout::one_server, Layout::cluster),
                         [](const auto& which) {
                           return which.param == Layout::cluster ? "Cluster" : "OneServer";
                         });

// SIMULATION_FIRST and SIMULATION_SEEDS choose other seeds.
TEST_P(Simulation, KeepsEveryPromiseOnEverySeed) {
  const std::uint64_t first = from_environment("SIMULATION_FIRST", 0);
  const std::uint64_t seeds =
      from_environment("SIMULATION_SEEDS", GetParam() == Layout::cluster ? 200 : 500);
  SimulationReport total;
  for (std::uint64_t seed = first; seed < first + seeds; ++seed) {
    const SimulationReport report = simulate(seed, GetParam());
    EXPECT_EQ(report.violation, "") << "again with SIMULATION_SEEDS=1 SIMULATION_FIRST=" << seed;
    for (const auto count :
         {&SimulationReport::matches, &SimulationReport::rated, &SimulationReport::series,
          &SimulationReport::tournaments, &SimulationReport::pairings_played,
          &SimulationReport::forfeits, &SimulationReport::deltas, &SimulationReport::crashes,
          &SimulationReport::outages, &SimulationReport::freezes, &SimulationReport::lost_packets,
          &SimulationReport::set_aside, &SimulationReport::by_name, &SimulationReport::calls,
          &SimulationReport::runs_ended, &SimulationReport::run_moves}) {
      total.*count += report.*count;
    }
  }
  std::cout << seeds << " seeds: " << total.matches << " matches, " << total.rated << " rated, "
            << total.series << " series, " << total.tournaments << " tournaments with "
            << total.pairings_played << " pairings played and " << total.forfeits << " forfeited, "
            << total.deltas << " deltas heard, " << total.crashes << " crashes, " << total.outages
            << " outages, " << total.freezes << " freezes, " << total.lost_packets
            << " lost packets, " << total.set_aside << " set aside, " << total.by_name
            << " by name, " << total.calls << " calls, " << total.runs_ended << " runs ended, "
            << total.run_moves << " moves of runs\n";
}

TEST_P(Simulation, RepeatsExactlyFromItsSeedAndIsBusy) {
  std::uint64_t rated = 0;
  std::uint64_t pairings = 0;
  std::uint64_t by_name = 0;
  std::uint64_t calls = 0;
  std::uint64_t runs = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const SimulationReport report = simulate(seed, GetParam());
    EXPECT_EQ(simulate(seed, GetParam()), report);
    rated += report.rated;
    pairings += report.pairings_played;
    by_name += report.by_name;
    calls += report.calls;
    runs += report.runs_ended;
  }
  EXPECT_GE(rated, 10);
  EXPECT_GE(pairings, 10);
  EXPECT_GE(by_name, 1);
  EXPECT_GE(calls, 1);
  EXPECT_GE(runs, 10);
}

TEST_P(Simulation, FindsEachPlantedFault) {
  expect_to_find(Fault::confirms_before_commit, "announced and lost");
  expect_to_find(Fault::forgets_that_a_match_ended, "did not end exactly once");
  expect_to_find(Fault::reads_stale_ratings, "ratings do not chain");
  expect_to_find(Fault::forgets_live_matches, "sits in two matches");
  expect_to_find(Fault::misses_disconnections, "left over");
  expect_to_find(Fault::alters_a_stored_seed, "does not verify");
  expect_to_find(Fault::recovers_without_the_journal, "announced and lost");
  expect_to_find(Fault::damage_spreads, "set aside, though it was sound");
  expect_to_find(Fault::refusal_spreads, "two bystanders");
  expect_to_find(Fault::dodger_changes_address, "two bystanders");
  expect_to_find(Fault::loses_statuses, "differs from the server's");
  expect_to_find(Fault::forgets_series, "a series was left open");
  expect_to_find(Fault::forgets_a_win, "the score does not chain");
  if (GetParam() == Layout::cluster) {
    expect_to_find(Fault::commits_without_a_lease, "announced and lost");
  }
}

TEST_P(Simulation, FindsEachFaultPlantedInRuns) {
  expect_to_find(Fault::journal_loses_runs, "a run's move was announced and lost");
  expect_to_find(Fault::forgets_records, "a record differs");
}

TEST_P(Simulation, FindsEachFaultPlantedInTournaments) {
  expect_to_find(Fault::forgets_tournaments, "a tournament never ended");
  expect_to_find(Fault::forgets_a_pairing, "paired twice");
  expect_to_find(Fault::forgets_who_won_a_pairing, "a result was dropped");
  expect_to_find(Fault::stores_a_wrong_rank, "worked out afresh");
  expect_to_find(Fault::an_entrant_stays_away, "a forfeit for the server's fault");
}

}  // namespace
}  // namespace tilebout::testing
