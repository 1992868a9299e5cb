#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/simulation/witness.hpp"

namespace tilebout::testing {

// Hears all that runners are told, and holds it against the store. Its methods throw Violation.
class RunWitness {
 public:
  // The runs that have had moves in a damaged row of the journal, and so may have lost some.
  explicit RunWitness(const std::set<std::string>& damaged) : damaged_(damaged) {}

  // `run_id` is the run of the connection's newest state.
  void hear(const std::string& run_id, const v1::ServerMessage& message);

  // Once nobody is connected.
  void check(MemoryRuns& runs) const;

  [[nodiscard]] const std::vector<std::string>& ended() const { return ended_; }
  [[nodiscard]] std::uint64_t deltas() const { return deltas_; }

 private:
  struct Heard {
    std::map<std::uint32_t, std::string> positions;  // By the number of moves.
    std::optional<v1::RunEnded> end;
  };

  void note(const std::string& run_id, std::uint32_t moves, const std::string& position);
  void check_run(MemoryRuns& runs, const server::StoredRun& run) const;
  static void check_records(MemoryRuns& runs);

  const std::set<std::string>& damaged_;
  std::map<std::string, Heard> heard_;
  std::vector<std::string> ended_;
  std::uint64_t deltas_ = 0;
};

}  // namespace tilebout::testing
