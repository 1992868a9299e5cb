#pragma once

#include <limits>

#include "engine/dice.hpp"
#include "engine/run.hpp"
#include "engine/slide.hpp"

namespace tilebout::testing {

// A true replay of random moves, each 25 to 224 ms after the last, until the board locks.
inline RunReplay played_run(std::string_view board, std::uint64_t number,
                            std::size_t most_moves = std::numeric_limits<std::size_t>::max()) {
  RunReplay replay{.kind = run_board_named(board),
                   .move_interval = run_move_interval,
                   .seed = sha256(std::to_string(number)),
                   .entropy = "entropy"};
  replay.commitment = sha256(replay.seed);
  const Chance chance = run_chance(replay.seed, replay.entropy);
  RunPosition run = start_run(*replay.kind, chance);
  Dice dice{number};
  for (RunTime at{}; !is_locked(run.board) && run.moves < most_moves;
       at += run_move_interval + RunTime{dice.roll() % 200}) {
    const std::vector<Direction> legal = legal_moves(run.board);
    replay.moves.push_back({legal[dice.roll() % legal.size()], at});
    play_in_place(run, chance, replay.moves.back().direction, at);
  }
  replay.score = run.score;
  replay.locked = is_locked(run.board);
  replay.splits = run.splits;
  replay.board = run.board;
  return replay;
}

// The first of those runs that reaches a milestone.
inline RunReplay run_with_a_split(std::string_view board) {
  for (std::uint64_t number = 0;; ++number) {
    if (RunReplay replay = played_run(board, number); !replay.splits.empty()) return replay;
  }
}

}  // namespace tilebout::testing
