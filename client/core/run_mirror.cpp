#include "client/core/run_mirror.hpp"

#include <algorithm>

#include "client/core/failure.hpp"
#include "proto/convert.hpp"
#include "proto/run.hpp"

namespace tilebout::client {
namespace {

Failure senseless_run(const std::string& cause) {
  return Failure{"the server makes no sense: " + cause};
}

// Cut to a century, which an Instant can still hold.
RunTime span_of(std::uint64_t ms) {
  constexpr RunTime century = std::chrono::years{100};
  return RunTime{std::min<std::uint64_t>(ms, century.count())};
}

}  // namespace

RunMirror::RunMirror(const v1::RunState& state, std::optional<OwnStart> own_start, Instant now)
    : info_(state.run().run()), bests_(state.bests()), own_start_(std::move(own_start)) {
  position_.kind = run_board_named(info_.board());
  if (position_.kind == nullptr) throw senseless_run(no_such_run_board());
  apply(state, now);
}

void RunMirror::apply(const v1::RunState& state, Instant now) {
  const v1::RunSummary& run = state.run();
  show(state.cells(),
       {.score = run.score(), .moves = run.move_count(), .at = span_of(run.time_ms())});
  position_.splits = wire::splits_from(run.splits());
  first_move_at_ = now - span_of(state.now_ms());
  last_move_.reset();
}

bool RunMirror::apply(const v1::RunDelta& delta, Instant now) {
  if (delta.move_count() != position_.moves + 1) return false;
  const std::optional<Direction> direction = wire::direction_from(delta.direction());
  if (!direction) throw senseless_run("a move has no direction");
  last_move_ = {position_.board, *direction, static_cast<int>(delta.placed_cell()), now};
  show(delta.cells(), {.score = delta.score(),
                       .moves = delta.move_count(),
                       .at = span_of(delta.at_ms()),
                       .direction = direction});

  // The message that was quickest on its way gives the truest clock.
  const Instant first_move_at = now - position_.at;
  if (position_.moves == 1 || first_move_at < first_move_at_) first_move_at_ = first_move_at;

  for (const std::int64_t tile : position_.kind->milestones) {
    if (is_won(position_.board, tile) && !is_won(last_move_->before, tile)) {
      position_.splits.push_back({tile, position_.at, position_.moves});
    }
  }
  return true;
}

void RunMirror::close(std::optional<v1::RunEnded> end) {
  open_ = false;
  end_ = std::move(end);
}

RunTime RunMirror::time_at(Instant now) const {
  if (!open_ || position_.moves == 0) return position_.at;
  return std::max(std::chrono::floor<RunTime>(now - first_move_at_), position_.at);
}

const v1::Record* RunMirror::best(std::int64_t tile) const {
  for (const v1::Record& record : bests_) {
    if (record.tile() == tile) return &record;
  }
  return nullptr;
}

void RunMirror::show(const v1::Board& cells, Shown shown) {
  const std::optional<Board> board = wire::board_from(cells, *position_.kind);
  if (!board) throw senseless_run("the cells of a run are no board of " + info_.board());
  position_.board = shown.board = *board;
  position_.score = shown.score;
  position_.moves = shown.moves;
  position_.at = shown.at;
  shown_.push_back(shown);
}

}  // namespace tilebout::client
