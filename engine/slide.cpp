#include "engine/slide.hpp"

#include <algorithm>

namespace tilebout {
namespace {

// A row or a column, counted from the wall that it slides to: cell i is `wall + i * step`.
struct Line {
  int wall;
  int step;
  int length;
};

Line line_towards(Direction direction, int index, const Board& board) {
  const int height = board.height();
  const int width = board.width();
  switch (direction) {
    case Direction::left: return {index * width, 1, width};
    case Direction::right: return {index * width + width - 1, -1, width};
    case Direction::up: return {index, width, height};
    case Direction::down: return {(height - 1) * width + index, -width, height};
  }
  std::abort();
}

// The one merge rule. Reads each cell once, and calls `land(motion, merges)` for each piece.
template <class Land>
void merge_line(const Board& board, Line line, Land land) {
  int last = line.wall - line.step;  // Where the previous piece landed.
  Cell partner;                      // That piece, unless it has merged already.
  for (int i = 0; i < line.length; ++i) {
    const int from = line.wall + i * line.step;
    const Cell piece = board[from];
    if (piece.is_empty()) continue;
    const bool merges = piece.merges_with(partner);
    if (!merges) last += line.step;
    partner = merges ? Cell{} : piece;
    land(Motion{from, last}, merges);
  }
}

template <class Land>
void merge_lines(const Board& board, Direction direction, Land land) {
  const bool along_rows = direction == Direction::left || direction == Direction::right;
  for (int index = 0; index < (along_rows ? board.height() : board.width()); ++index) {
    merge_line(board, line_towards(direction, index, board), land);
  }
}

}  // namespace

Slide move(const Board& board, Direction direction) {
  Slide slide;
  slide.board = board.edited([&](std::span<Cell> cells) {
    std::ranges::fill(cells, Cell{});
    merge_lines(board, direction, [&](Motion motion, bool merges) {
      cells[motion.to] = merges ? board[motion.from].doubled() : board[motion.from];
      slide.changed |= motion.from != motion.to;
      if (merges) {
        slide.gained += static_cast<Score>(cells[motion.to].value());
        slide.merged[motion.to] = true;
      }
    });
  });
  return slide;
}

Slide move_left(const Board& board) { return move(board, Direction::left); }

std::vector<Direction> legal_moves(const Board& board) {
  std::vector<Direction> legal;
  for (const Direction direction : all_directions) {
    if (move(board, direction).changed) legal.push_back(direction);
  }
  return legal;
}

std::vector<Motion> motions(const Board& board, Direction direction) {
  std::vector<Motion> all;
  merge_lines(board, direction, [&](Motion motion, bool /*merges*/) { all.push_back(motion); });
  return all;
}

}  // namespace tilebout
