#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/chance.hpp"
#include "engine/direction.hpp"
#include "engine/replay.hpp"

// The classic game as a server referees it: one seat, no undo, no clock and a committed seed.
namespace tilebout {

// The time on the wall since a run's first move.
using RunTime = std::chrono::milliseconds;

inline constexpr RunTime run_move_interval{25};

struct RunBoard {
  std::string_view name;
  int rows = 0;
  int columns = 0;
  std::array<std::int64_t, 4> milestones{};  // Rising.
};

inline constexpr std::array run_boards{
    RunBoard{"4x4", 4, 4, {512, 2048, 8192, 32768}}, RunBoard{"3x3", 3, 3, {128, 256, 512, 1024}},
    RunBoard{"3x4", 3, 4, {256, 1024, 2048, 4096}}, RunBoard{"2x4", 2, 4, {64, 128, 256, 512}}};

// Null if no run is played on such a board.
[[nodiscard]] const RunBoard* run_board_named(std::string_view name);

// The same for the arena, which also plays on boards of any other shape, with the milestones of
// 4x4.
[[nodiscard]] const RunBoard* arena_board_named(std::string_view name);

// Says which boards there are.
[[nodiscard]] std::string no_such_run_board();

// When a milestone was first made.
struct Split {
  std::int64_t tile = 0;
  RunTime at{};
  std::uint32_t moves = 0;

  friend bool operator==(Split, Split) = default;
};

// A value. With the chance, it is all that is needed to go on.
struct RunPosition {
  const RunBoard* kind = run_boards.data();
  Board board;
  Score score = 0;
  std::uint32_t moves = 0;
  RunTime at{};  // Of the last move.
  std::vector<Split> splits;

  friend bool operator==(const RunPosition&, const RunPosition&) = default;
};

// That of seat 0 in a race whose other seat gives no entropy.
[[nodiscard]] Chance run_chance(std::string_view seed, const std::string& entropy);

[[nodiscard]] RunPosition start_run(const RunBoard& kind, const Chance& chance);

// Slides and spawns, and returns the spawn. A slide that changes nothing is no move.
std::optional<Spawn> play_in_place(RunPosition& run, const Chance& chance, Direction direction,
                                   RunTime at);

struct RunMove {
  Direction direction = Direction::left;
  RunTime at{};

  friend bool operator==(RunMove, RunMove) = default;
};

// What someone claims about a run that has ended. `verify` says whether it is true.
struct RunReplay {
  const RunBoard* kind = run_boards.data();
  RunTime move_interval{};
  std::string commitment;
  std::string seed;
  std::string entropy;
  std::vector<RunMove> moves;
  Score score = 0;
  bool locked = false;
  std::vector<Split> splits;
  std::optional<Board> board;  // The last.
};

// Sees the start, with no move and no spawn, and then the run just after each move.
using RunObserver = std::function<void(const RunPosition&, const RunMove*, const Spawn*)>;

// Checks the seed against its commitment and plays the run again. Gives its end, or the first point
// at which the replay departs from the rules.
Result<RunPosition, Difference> verify(const RunReplay& replay, const RunObserver& observe = {});

}  // namespace tilebout
