#include "client/load/checked_boards.hpp"

#include "client/core/failure.hpp"
#include "engine/modes/battle.hpp"
#include "proto/convert.hpp"
#include "proto/events.hpp"

namespace tilebout::load {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw client::Failure{std::string{"a delta has the wrong "} + what};
}

// Adds its points to `score`, which must then be `told`.
Slide checked_slide(const Board& board, v1::Direction way, Score& score, std::uint32_t told) {
  const auto direction = wire::direction_from(way);
  require(direction.has_value(), "shape");
  Slide slide = tilebout::move(board, *direction);
  require(slide.changed, "direction");
  require(told == (score += slide.gained), "score");
  return slide;
}

void require_one_more(const Board& before, const Board& after, std::uint32_t cell, bool is_stone) {
  require(cell < after.cells().size(), "new tile");
  const auto placed = static_cast<int>(cell);
  const Cell content = after[placed];
  const bool is_tile = content == Cell::two() || content == Cell::four();
  require(before[placed].is_empty() && (is_stone ? content == Cell::stone() : is_tile), "new tile");
  require(after == before.with(placed, content), "cells");
}

Board classic_board_in(const v1::Board& cells) {
  const auto board = wire::board_from(cells, 4);
  if (!board) throw client::Failure{board.error().cause};
  return *board;
}

}  // namespace

void CheckedMatch::reset(const v1::Snapshot& snapshot) {
  const auto position = wire::position_from(snapshot);
  if (!position) throw client::Failure{position.error().cause};
  seq_ = position->seq;
  has_stones_ = traits_of(position->rules.mode).has_stones;
  scores_ = position->scores;
  boards_ = position->boards;
}

void CheckedMatch::apply(const v1::Delta& delta) {
  const auto seat = wire::seat_from(delta.seat());
  require(delta.seq() == ++seq_, "number");
  require(seat && delta.cells_size() == delta.values_size(), "shape");

  Board& board = boards_[*seat];
  const Board after = board.edited([&](std::span<Cell> cells) {
    for (int i = 0; i < delta.cells_size(); ++i) {
      const auto content = Cell::from_value(delta.values(i));
      require(content && delta.cells(i) < cells.size(), "cells");
      cells[delta.cells(i)] = *content;
    }
  });
  const bool is_stone = has_stones_ && delta.direction() == v1::DIRECTION_UNSPECIFIED;
  if (!is_stone) {
    const Slide slide = checked_slide(board, delta.direction(), scores_[*seat], delta.score());
    board = has_stones_ ? battle::crushed(slide) : slide.board;
  }
  require_one_more(board, after, delta.placed_cell(), is_stone);
  board = after;
}

void CheckedRun::reset(const v1::RunState& state) {
  moves_ = state.run().move_count();
  score_ = state.run().score();
  board_ = classic_board_in(state.cells());
}

void CheckedRun::apply(const v1::RunDelta& delta) {
  require(delta.move_count() == ++moves_, "number");
  const Slide slide = checked_slide(board_, delta.direction(), score_, delta.score());
  board_ = classic_board_in(delta.cells());
  require_one_more(slide.board, board_, delta.placed_cell(), false);
}

std::optional<Direction> beginners_move(const Board& board) {
  const Slide left = tilebout::move(board, Direction::left);
  const Slide down = tilebout::move(board, Direction::down);
  if (left.changed && (!down.changed || left.gained > down.gained)) return Direction::left;
  if (down.changed) return Direction::down;
  for (const Direction direction : {Direction::right, Direction::up}) {
    if (tilebout::move(board, direction).changed) return direction;
  }
  return std::nullopt;
}

}  // namespace tilebout::load
