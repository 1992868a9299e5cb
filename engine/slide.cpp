#include "engine/slide.hpp"

#include <algorithm>

namespace tilebout {
namespace {

// A row or a column, counted from the wall that it slides to: cell i is `wall + i * step`.
struct Line {
  int wall;
  int step;
};

Line line_towards(Direction direction, int index, int size) {
  switch (direction) {
    case Direction::left: return {index * size, 1};
    case Direction::right: return {index * size + size - 1, -1};
    case Direction::up: return {index, size};
    case Direction::down: return {(size - 1) * size + index, -size};
  }
  std::abort();
}

// The one merge rule. Reads each cell once, and calls `land(motion, merges)` for each piece.
template <class Land>
void merge_line(const Board& board, Line line, Land land) {
  int last = line.wall - line.step;  // Where the previous piece landed.
  Cell partner;                      // That piece, unless it has merged already.
  for (int i = 0; i < board.size(); ++i) {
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
  for (int index = 0; index < board.size(); ++index) {
    merge_line(board, line_towards(direction, index, board.size()), land);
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
