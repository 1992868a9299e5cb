#pragma once

#include <algorithm>

#include "server/core/storage/runs/run_store.hpp"

namespace tilebout::server {

// For the run's own player.
[[nodiscard]] inline v1::RunSummary summary_of(const StoredRun& run) {
  const stored::RunRow& row = run.row;
  v1::RunSummary summary;
  *summary.mutable_run() = row.info();
  summary.set_score(row.score());
  summary.set_move_count(row.move_count());
  summary.set_time_ms(row.time_ms());
  for (const std::int32_t cell : row.cells().cells()) {
    summary.set_largest_tile(std::max<std::uint32_t>(summary.largest_tile(), std::max(cell, 0)));
  }
  *summary.mutable_splits() = row.splits();
  summary.set_end(row.end());
  summary.set_struck(run.struck);
  return summary;
}

[[nodiscard]] inline v1::RunSummary public_summary_of(const StoredRun& run) {
  v1::RunSummary summary = summary_of(run);
  if (run.row.unlisted()) summary.mutable_run()->clear_tournament_id();
  return summary;
}

}  // namespace tilebout::server
