#include "proto/run.hpp"

#include <algorithm>

#include "proto/convert.hpp"

namespace tilebout::wire {
namespace {

// Far beyond any run, and low enough that no sum or difference overflows.
RunTime run_time_from(std::uint64_t milliseconds) {
  return RunTime{std::min(milliseconds, std::uint64_t{1} << 52)};
}

}  // namespace

Splits to_wire(const std::vector<Split>& splits) {
  Splits all;
  for (const Split& split : splits) {
    v1::Split& one = *all.Add();
    one.set_tile(static_cast<std::uint32_t>(split.tile));
    one.set_at_ms(split.at.count());
    one.set_moves(split.moves);
  }
  return all;
}

std::vector<Split> splits_from(const Splits& splits) {
  std::vector<Split> all;
  for (const v1::Split& one : splits) {
    all.push_back({one.tile(), run_time_from(one.at_ms()), one.moves()});
  }
  return all;
}

std::optional<Board> board_from(const v1::Board& board, const RunBoard& kind) {
  Board read = *Board::rectangle(kind.rows, kind.columns);
  if (board.cells_size() != read.cell_count()) return std::nullopt;
  for (int cell = 0; cell < read.cell_count(); ++cell) {
    const std::optional<Cell> content = Cell::from_value(board.cells(cell));
    if (!content || content->is_stone()) return std::nullopt;
    read = read.with(cell, *content);
  }
  return read;
}

Result<RunReplay, Difference> run_replay_from(const v1::RunReplay& replay) {
  const std::string& board = replay.run().board();
  const RunBoard* kind = replay.has_arena() ? arena_board_named(board) : run_board_named(board);
  if (kind == nullptr) {
    return Difference{replay.has_arena() ? "a board of the arena is from 2x2 to 16x16"
                                         : no_such_run_board()};
  }
  if (replay.end() == v1::RUN_END_UNSPECIFIED || !v1::RunEnd_IsValid(replay.end())) {
    return Difference{"the file does not say how the run ended"};
  }
  RunReplay claim{.kind = kind,
                  .move_interval = RunTime{replay.run().move_interval_ms()},
                  .commitment = replay.run().seed_commitment(),
                  .seed = replay.seed(),
                  .entropy = replay.entropy(),
                  .score = replay.score(),
                  .locked = replay.end() == v1::RUN_END_LOCKED,
                  .splits = splits_from(replay.splits())};
  for (const v1::RunReplay::Move& move : replay.moves()) {
    const std::optional<Direction> direction = direction_from(move.direction());
    if (!direction) {
      return Difference{"move " + std::to_string(claim.moves.size() + 1) + " has no direction"};
    }
    claim.moves.push_back({*direction, run_time_from(move.at_ms())});
  }
  if (replay.has_board()) {
    claim.board = board_from(replay.board(), *kind);
    if (!claim.board) return Difference{"the last board is no board of " + board};
  }
  return claim;
}

}  // namespace tilebout::wire
