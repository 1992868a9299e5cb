#include "engine/bots/heuristic.hpp"

#include <algorithm>
#include <vector>

#include "engine/bots/nibbles.hpp"

namespace tilebout::bots {
namespace {

constexpr double per_empty_cell = 6;
constexpr double per_waiting_merge = 12;
constexpr double per_stone = -25;
constexpr double per_clutter = -0.6;
constexpr double per_disorder = -1;

double cubed(int rank) { return rank * rank * rank; }

// A good line has room, has merges waiting, holds few large tiles, and rises one way only.
double promise_of_line(const Board& board, int start, int step, int length) {
  double promise = 0;
  double rises = 0;
  double falls = 0;
  Cell last_piece;
  for (int i = 0; i < length; ++i) {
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

constexpr std::uint8_t highest_in_table = 14;

std::vector<float> promise_by_row() {
  std::vector<float> table(std::size_t{1} << 16);
  for (std::size_t row = 0; row < table.size(); ++row) {
    const Board board = Board{}.edited([&](std::span<Cell> cells) {
      for (int i = 0; i < 4; ++i) {
        const std::size_t rank = row >> 4 * i & 15;
        if (rank > 0)
          cells[i] = rank > highest_in_table ? Cell::stone() : *Cell::from_value(1 << rank);
      }
    });
    table[row] = static_cast<float>(promise_of_line(board, 0, 1, 4));
  }
  return table;
}

}  // namespace

float promise_of(Grid4 grid) {
  static const std::vector<float> table = promise_by_row();
  const auto of_rows = [rows = table.data()](std::uint64_t nibbles) {
    return (rows[nibbles & 0xffff] + rows[nibbles >> 16 & 0xffff]) +
           (rows[nibbles >> 32 & 0xffff] + rows[nibbles >> 48]);
  };
  const std::uint64_t nibbles = grid.nibbles(highest_in_table);
  return of_rows(nibbles) + of_rows(transposed(nibbles));
}

float promise_of(const Board& board) {
  double promise = 0;
  const int height = board.height();
  const int width = board.width();
  for (int i = 0; i < std::max(height, width); ++i) {
    if (i < height) promise += promise_of_line(board, i * width, 1, width);
    if (i < width) promise += promise_of_line(board, i, width, height);
  }
  return static_cast<float>(promise);
}

}  // namespace tilebout::bots
