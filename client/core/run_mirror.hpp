#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/core/mirror.hpp"
#include "engine/run.hpp"
#include "tilebout/v1/run.pb.h"

namespace tilebout::client {

// One run as a client sees it, built from the server's messages alone. It remembers what it was
// shown, for the check at the end. What takes a message throws Failure if that makes no sense. Not
// public.
class RunMirror {
 public:
  // What this client sent in its StartRun.
  struct OwnStart {
    std::string commitment;
    std::string entropy;
  };

  struct Shown {
    Board board;
    Score score = 0;
    std::uint32_t moves = 0;
    RunTime at{};
    std::optional<Direction> direction;  // Absent for a RunState.
  };

  struct LastMove {
    Board before;
    Direction direction = Direction::left;
    int placed_cell = 0;
    Instant heard_at;
  };

  RunMirror(const v1::RunState& state, std::optional<OwnStart> own_start, Instant now);

  void apply(const v1::RunState& state, Instant now);

  // False, with nothing changed, unless it is the next move.
  [[nodiscard]] bool apply(const v1::RunDelta& delta, Instant now);

  // With nothing if the run ended while the client was not connected.
  void close(std::optional<v1::RunEnded> end);

  [[nodiscard]] const v1::RunInfo& info() const { return info_; }
  [[nodiscard]] const RunPosition& position() const { return position_; }
  [[nodiscard]] const std::optional<LastMove>& last_move() const { return last_move_; }
  [[nodiscard]] bool is_open() const { return open_; }
  [[nodiscard]] const std::optional<v1::RunEnded>& end() const { return end_; }

  // What the run's timer shows. Once the run has ended, that is the time of its last move.
  [[nodiscard]] RunTime time_at(Instant now) const;

  // The player's best score (tile 0) or time to a milestone, when this run was first shown.
  [[nodiscard]] const v1::Record* best(std::int64_t tile) const;

  // Absent for a run that another program began.
  [[nodiscard]] const std::optional<OwnStart>& own_start() const { return own_start_; }
  [[nodiscard]] const std::vector<Shown>& shown() const { return shown_; }

 private:
  void show(const v1::Board& cells, Shown shown);

  v1::RunInfo info_;
  google::protobuf::RepeatedPtrField<v1::Record> bests_;
  std::optional<OwnStart> own_start_;
  RunPosition position_;
  Instant first_move_at_;
  std::optional<LastMove> last_move_;
  std::vector<Shown> shown_;
  std::optional<v1::RunEnded> end_;
  bool open_ = true;
};

}  // namespace tilebout::client
