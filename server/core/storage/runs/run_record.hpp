#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/run.hpp"
#include "server/core/storage/runs/run_store.hpp"

namespace tilebout::server {

// A run as far as its log goes. It begins from the row and holds none of the log, so taking up a
// run costs the same however long that is.
//
// The log is a row of varints. The first is the time on the wall of the first move. Each move is
// then the milliseconds since the last, times four, plus its direction's place in `all_directions`.
class RunRecord {
 public:
  // Nothing if the row is damaged.
  [[nodiscard]] static std::optional<RunRecord> of(StoredRun stored);

  // Of a new run, whose row has all but its progress.
  [[nodiscard]] static RunRecord start(StoredRun stored, const RunBoard& kind);

  // Makes the move, and appends it to `log`. `wall` is the time that `at` stands for.
  std::optional<Spawn> play(Direction direction, RunTime at, WallTime wall, std::string& log);

  // Plays what a part of the log has beyond this record's end. False if it leaves a gap, or if its
  // moves break the rules: the record may then have taken some, and is of no further use.
  [[nodiscard]] bool redo(std::uint64_t offset, std::string_view part);

  [[nodiscard]] const RunPosition& position() const { return position_; }
  [[nodiscard]] RunNumber number() const { return stored_.number; }
  [[nodiscard]] const stored::RunRow& terms() const { return stored_.row; }
  [[nodiscard]] std::uint64_t log_size() const { return stored_.row.log_size(); }
  [[nodiscard]] WallTime first_move_at() const;

  // With the progress so far.
  [[nodiscard]] StoredRun stored() const;

 private:
  RunRecord(StoredRun stored, RunPosition position);

  StoredRun stored_;
  Chance chance_;
  RunPosition position_;
};

// All the moves of a run that has ended. Nothing if the log is not that of the row.
[[nodiscard]] std::optional<std::vector<RunMove>> moves_in(std::string_view log,
                                                           const stored::RunRow& row);

}  // namespace tilebout::server
