#pragma once

#include <string>

#include "client/core/address.hpp"
#include "tilebout/v1/http.pb.h"

// The HTTP routes of runs and records. Each blocks, and throws Failure. `page` is empty, or the
// `next_page` of the last answer. Not public.
namespace tilebout::client {

struct RecordTable {
  std::string board = "4x4";
  std::uint32_t tile = 0;  // A milestone, or 0 for the score.
  std::string period = "all";
  bool bots = false;
  std::string ghost_id;  // In place of the rest: the tries against this run.
};

// Whose entry is `Records.own`: a named player's, or else that of whoever played a run.
struct RecordHolder {
  std::string name;
  std::string run_id;
};

[[nodiscard]] v1::RunReplay fetch_run(const Address& server, const std::string& id);
[[nodiscard]] v1::Records fetch_records(const Address& server, const RecordTable& table,
                                        const RecordHolder& own, const std::string& page);

// `board` may be empty, for all.
[[nodiscard]] v1::Runs fetch_runs(const Address& server, const std::string& name,
                                  const std::string& board, const std::string& page);

}  // namespace tilebout::client
