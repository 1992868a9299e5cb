#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/run.hpp"

// A classic game with every spawn written out, so that it can be shown without its seed. Not
// public.
namespace tilebout {

struct RecordedMove {
  Direction direction = Direction::left;
  Spawn spawn;
  std::optional<RunTime> took;  // Since the move before, if that is known.
};

// Each move changes the board, and its spawn lands on an empty cell.
struct Recording {
  Board start;
  std::vector<RecordedMove> moves;
};

// Checks no claim of the replay, and ends before the first move that changes nothing.
[[nodiscard]] Recording recording_of(const RunReplay& replay);

// A place in a recording. Going to any other costs a few hundred slides at most.
class Playback {
 public:
  struct Frame {
    Board board;
    Score score = 0;
    std::size_t moves = 0;
    RunTime at{};  // Of the last move. One of unknown length takes no time.
  };

  explicit Playback(Recording recording);

  // To just after so many moves, or to the nearer end.
  void seek(std::int64_t moves);

  // To just after the last move that was made by then.
  void seek(RunTime time);

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] const Frame& last_frame() const { return last_frame_; }
  [[nodiscard]] bool at_end() const { return frame_.moves == moves_.size(); }
  [[nodiscard]] const std::vector<RecordedMove>& moves() const { return moves_; }

 private:
  void step();

  std::vector<RecordedMove> moves_;
  std::vector<RunTime> times_;    // Of each move.
  std::vector<Frame> landmarks_;  // Every so many moves, from the start.
  Frame frame_;
  Frame last_frame_;
};

}  // namespace tilebout
