#pragma once

#include <optional>
#include <string>

#include "client/core/address.hpp"
#include "client/core/run_mirror.hpp"

// The check of `tilebout verify`, on what a client saw of a run that has ended. Not public.
namespace tilebout::client {

// Verifies the replay, and requires that it has the commitment which the client was given, the
// client's own entropy, and each board, score and time that was shown.
Result<RunPosition, Difference> audit(const RunMirror& run, const v1::RunReplay& replay);

struct RunReport {
  enum class Check : std::uint8_t { passed, failed, not_made };

  std::string run_id;
  std::string result;    // As `result_of` gives it.
  std::string fairness;  // The outcome of the audit, as a sentence.
  Check check = Check::not_made;
};

// Audits the run with the moves that were seen or, if some were missed, with the server's. Then it
// blocks, and tries a server that cannot be reached so many times, a second apart.
[[nodiscard]] RunReport report_on(const RunMirror& run, const Address& server, int tries = 1);

}  // namespace tilebout::client
