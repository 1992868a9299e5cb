#include "client/python/native/parts.hpp"
#include "engine/lookahead.hpp"
#include "engine/run.hpp"

namespace tilebout::python {
namespace {

// Both give the game before each move, as its mover faced it, and then the end as seat 0 saw it.

std::vector<Lookahead> verify_match(
    const Rules& rules, const std::string& commitment, const std::string& seed,
    const BySeat<std::string>& entropy,
    const std::vector<std::tuple<Seat, Direction, MatchTime>>& moves, const Outcome& outcome,
    const BySeat<Score>& scores) {
  Replay replay{rules, commitment, seed, entropy, {}, outcome, scores};
  for (const auto& [seat, direction, at] : moves) replay.moves.push_back({seat, direction, at});

  std::vector<Lookahead> faced;
  Position before;
  const Position end = accepted(verify(replay, [&](const Position& after, const Event* event) {
    if (event != nullptr && event->direction) {
      faced.push_back(accepted(Lookahead::from({before, event->seat, event->at})));
    }
    before = after;
  }));
  faced.push_back(accepted(Lookahead::from({end, Seat::first, outcome.at})));
  return faced;
}

std::vector<Lookahead> verify_run(
    const std::string& board_name, bool is_from_arena, RunTime pace, const std::string& commitment,
    const std::string& seed, const std::string& entropy,
    const std::vector<std::pair<Direction, RunTime>>& moves, Score score, bool locked,
    const std::vector<std::tuple<std::int64_t, RunTime, std::uint32_t>>& splits) {
  const RunBoard* kind =
      is_from_arena ? arena_board_named(board_name) : run_board_named(board_name);
  if (kind == nullptr) throw py::value_error(no_such_run_board());
  RunReplay replay{kind, pace, commitment, seed, entropy, {}, score, locked};
  for (const auto& [direction, at] : moves) replay.moves.push_back({direction, at});
  for (const auto& [tile, at, count] : splits) replay.splits.push_back({tile, at, count});

  std::vector<Lookahead> faced;
  accepted(verify(replay, [&](const RunPosition& run, const RunMove*, const Spawn*) {
    faced.push_back(accepted(Lookahead::solo(run.board, run.score)));
  }));
  return faced;
}

}  // namespace

void bind_replays(py::module_& engine) {
  engine.def("verify_match", &verify_match);
  engine.def("verify_run", &verify_run);
}

}  // namespace tilebout::python
