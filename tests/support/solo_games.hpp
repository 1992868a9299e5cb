#pragma once

#include "engine/bots/master/game.hpp"
#include "engine/bots/strategy.hpp"
#include "engine/dice.hpp"
#include "engine/recording.hpp"
#include "engine/slide.hpp"

namespace tilebout::testing {

// A solo game from two spawns on `board`, until it locks or has so many moves. The same seed gives
// the same one.
inline Recording play_solo(Board board, bots::Strategy strategy, std::uint64_t seed,
                           std::size_t most_moves) {
  Dice dice{seed};
  for (int i = 0; i < 2; ++i) {
    const Spawn spawn = classic_spawn(board, dice.draw());
    board = board.with(spawn.cell, spawn.content);
  }
  Recording recording{board};
  while (recording.moves.size() < most_moves) {
    const auto direction =
        bots::choose(strategy, bots::solo_position(board), Seat::first, dice.roll());
    if (!direction) break;
    board = move(board, *direction).board;
    const Spawn spawn = classic_spawn(board, dice.draw());
    board = board.with(spawn.cell, spawn.content);
    recording.moves.push_back({*direction, spawn});
  }
  return recording;
}

}  // namespace tilebout::testing
