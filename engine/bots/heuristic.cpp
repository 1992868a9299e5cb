#include "engine/bots/heuristic.hpp"

#include <algorithm>

namespace tilebout::bots {
namespace {

constexpr double per_empty_cell = 6;
constexpr double per_waiting_merge = 12;
constexpr double per_stone = -25;
constexpr double per_clutter = -0.6;
constexpr double per_disorder = -1;

double cubed(int rank) { return rank * rank * rank; }

// A good line has room, has merges waiting, holds few large tiles, and rises one way only.
double promise_of_line(const Board& board, int start, int step) {
  double promise = 0;
  double rises = 0;
  double falls = 0;
  Cell last_piece;
  for (int i = 0; i < board.size(); ++i) {
    const Cell cell = board[start + i * step];
    if (i > 0) {
      const int before = board[start + (i - 1) * step].rank();
      const double change = cubed(cell.rank()) * cell.rank() - cubed(before) * before;
      (change > 0 ? rises : falls) += change;
    }
    if (cell.is_empty()) {
      promise += per_empty_cell;
      continue;
    }
    if (cell.is_stone()) promise += per_stone;
    if (cell.merges_with(last_piece)) promise += 2 * per_waiting_merge;
    promise += per_clutter * cubed(cell.rank());
    last_piece = cell;
  }
  return promise + per_disorder * std::min(rises, -falls);
}

}  // namespace

double promise_of(const Board& board) {
  double promise = 0;
  for (int i = 0; i < board.size(); ++i) {
    promise += promise_of_line(board, i * board.size(), 1);
    promise += promise_of_line(board, i, board.size());
  }
  return promise;
}

}  // namespace tilebout::bots
