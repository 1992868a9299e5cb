#pragma once

#include "engine/bots/master/game.hpp"
#include "engine/bots/strategy.hpp"
#include "engine/recording.hpp"
#include "proto/run.hpp"
#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {

// One connection's run on 4x4.
class RemoteRun {
 public:
  // Goes on with the open one, or begins one. A node that has only just started refuses at first.
  explicit RemoteRun(RemotePlayer& player) : player_(player) {
    wait_until("the slot opens", [&] {
      std::string answer = player.ask("{openRun: {slot: {board: '4x4'}}}");
      while (answer.starts_with("run_hold")) answer = player.next();
      return answer == "run_state";
    });
    if (!state().has_run()) {
      v1::ClientMessage start;
      start.mutable_start_run()->set_commitment(state().next_commitment());
      player.say(wire::to_json(start));
      player.await("run_state");
    }
    board = wire::board_from(state().cells(), run_boards[0]).value();
    recording.start = board;
  }

  [[nodiscard]] v1::RunState state() const { return player_.last("run_state").run_state(); }
  [[nodiscard]] std::string id() const { return state().run().run().id(); }

  // Level 3 is as good as sure to last a few dozen moves.
  void play(int moves = 14) {
    while (moves > 0) {
      const Direction direction =
          bots::choose(bots::Strategy::steady, bots::solo_position(board), Seat::first, 0).value();
      const Board slid = move(board, direction).board;
      player_.say("{runMove: {id: 1, direction: " + std::to_string(wire::to_wire(direction)) +
                  "}}");
      std::string answer = player_.next();
      while (answer.starts_with("run_hold")) answer = player_.next();
      if (answer != "run_delta") continue;
      board = wire::board_from(player_.last(answer).run_delta().cells(), run_boards[0]).value();
      const auto cell = static_cast<int>(std::ranges::mismatch(board.cells(), slid.cells()).in1 -
                                         board.cells().begin());
      recording.moves.push_back({direction, {cell, board[cell]}});
      --moves;
    }
  }

  void give_up() {
    player_.say("{giveUpRun: {}}");
    player_.await("run_ended");
  }

  Board board;
  Recording recording;  // Of this connection's moves.

 private:
  RemotePlayer& player_;
};

}  // namespace tilebout::testing
