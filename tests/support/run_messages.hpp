#pragma once

#include "proto/run.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/run_replays.hpp"

namespace tilebout::testing {

// As the server would give it, for ada's run 00ff.
inline v1::RunReplay message_for(const RunReplay& replay) {
  auto message = parsed<v1::RunReplay>("{run: {id: '00ff', player: {name: 'ada'}}}");
  message.mutable_run()->set_board(std::string{replay.kind->name});
  message.mutable_run()->set_seed_commitment(replay.commitment);
  message.mutable_run()->set_move_interval_ms(wire::to_wire(replay.move_interval));
  for (const auto& [direction, at] : replay.moves) {
    v1::RunReplay::Move& one = *message.add_moves();
    one.set_direction(wire::to_wire(direction));
    one.set_at_ms(at.count());
  }
  message.set_score(wire::score_to_wire(replay.score));
  message.set_end(replay.locked ? v1::RUN_END_LOCKED : v1::RUN_END_GIVEN_UP);
  message.set_seed(replay.seed);
  message.set_entropy(replay.entropy);
  *message.mutable_splits() = wire::to_wire(replay.splits);
  *message.mutable_board() = wire::to_wire(replay.board.value());
  return message;
}

}  // namespace tilebout::testing
