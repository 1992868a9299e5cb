#pragma once

#include "engine/recording.hpp"
#include "proto/vrs.hpp"
#include "tests/support/run_replays.hpp"

namespace tilebout::testing {

// A whole game of random moves, which is another for each number.
inline std::string vrs_file(std::uint64_t number, std::string_view board = "4x4") {
  return wire::to_vrs(played_run(board, number));
}

// With rows and columns swapped.
inline Recording transposed(const Recording& game) {
  const int height = game.start.height();
  const int width = game.start.width();
  const auto swapped = [&](int cell) { return cell % width * height + cell / width; };
  // NOLINTNEXTLINE(readability-suspicious-call-argument): the image has them swapped.
  Recording image{*Board::rectangle(width, height), game.moves};
  for (int cell = 0; cell < height * width; ++cell) {
    image.start = image.start.with(swapped(cell), game.start[cell]);
  }
  for (RecordedMove& made : image.moves) {
    made.spawn.cell = swapped(made.spawn.cell);
    switch (made.direction) {
      case Direction::left: made.direction = Direction::up; break;
      case Direction::up: made.direction = Direction::left; break;
      case Direction::right: made.direction = Direction::down; break;
      case Direction::down: made.direction = Direction::right; break;
    }
  }
  return image;
}

}  // namespace tilebout::testing
