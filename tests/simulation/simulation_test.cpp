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

// SIMULATION_FIRST and SIMULATION_SEEDS choose other seeds.
TEST(Simulation, KeepsEveryPromiseOnEverySeed) {
  const std::uint64_t first = from_environment("SIMULATION_FIRST", 0);
  const std::uint64_t seeds = from_environment("SIMULATION_SEEDS", 500);
  SimulationReport total;
  for (std::uint64_t seed = first; seed < first + seeds; ++seed) {
    const SimulationReport report = simulate(seed);
    ASSERT_EQ(report.violation, "") << "again with SIMULATION_SEEDS=1 SIMULATION_FIRST=" << seed;
    for (const auto count :
         {&SimulationReport::matches, &SimulationReport::rated, &SimulationReport::deltas,
          &SimulationReport::crashes, &SimulationReport::outages}) {
      total.*count += report.*count;
    }
  }
  std::cout << seeds << " seeds: " << total.matches << " matches, " << total.rated << " rated, "
            << total.deltas << " deltas heard, " << total.crashes << " crashes, " << total.outages
            << " outages\n";
}

TEST(Simulation, EndsAMatchWhoseOpeningWasStoredThoughTheCommitSeemedToFail) {
  EXPECT_EQ(simulate(16'665).violation, "");
}

TEST(Simulation, KeepsMovesThatShareACommitWithAnOlderSavedLog) {
  EXPECT_EQ(simulate(54'655).violation, "");
}

TEST(Simulation, RepeatsExactlyFromItsSeedAndIsBusy) {
  std::uint64_t rated = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const SimulationReport report = simulate(seed);
    EXPECT_EQ(simulate(seed), report);
    rated += report.rated;
  }
  EXPECT_GE(rated, 10);
}

TEST(Simulation, FindsEachPlantedFault) {
  for (const auto& [fault, sign] : std::vector<std::pair<Fault, std::string>>{
           {Fault::confirms_before_commit, "announced and lost"},
           {Fault::forgets_that_a_match_ended, "did not end exactly once"},
           {Fault::reads_stale_ratings, "ratings do not chain"},
           {Fault::forgets_live_matches, "sits in two matches"},
           {Fault::misses_disconnections, "left over"},
           {Fault::alters_a_stored_seed, "does not verify"}}) {
    std::string found;
    for (std::uint64_t seed = 0; seed < 100 && found.find(sign) == std::string::npos; ++seed) {
      found = simulate(seed, fault).violation;
    }
    EXPECT_THAT(found, ::testing::HasSubstr(sign));
  }
}

}  // namespace
}  // namespace tilebout::testing
