#include "engine/board.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace tilebout {

Result<Board, BoardError> Board::empty(int size) { return rectangle(size, size); }

Result<Board, BoardError> Board::rectangle(int height, int width) {
  for (const auto& [side, lines] : {std::pair{height, " rows"}, {width, " columns"}}) {
    if (side >= min_size && side <= max_size) continue;
    return BoardError{BoardError::Kind::bad_size, "a board has " + std::to_string(min_size) +
                                                      " to " + std::to_string(max_size) + lines +
                                                      ", not " + std::to_string(side)};
  }
  Board board;
  board.height_ = static_cast<std::uint8_t>(height);
  board.width_ = static_cast<std::uint8_t>(width);
  return board;
}

Result<Board, BoardError> Board::from_rows(const Rows& rows) {
  using std::to_string;
  auto board = empty(static_cast<int>(rows.size()));
  if (!board) return board;

  std::int64_t sum = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].size() != rows.size()) {
      return BoardError{BoardError::Kind::ragged, "the board is ragged or not square: it has " +
                                                      to_string(rows.size()) + " rows, but row " +
                                                      to_string(row + 1) + " has length " +
                                                      to_string(rows[row].size())};
    }
    for (std::size_t column = 0; column < rows.size(); ++column) {
      const std::int64_t value = rows[row][column];
      const auto cell = Cell::from_value(value);
      if (!cell) {
        return BoardError{BoardError::Kind::not_a_tile,
                          to_string(value) + " in row " + to_string(row + 1) + ", column " +
                              to_string(column + 1) + " is no tile (a power of two from 2 up)"};
      }
      sum += std::max<std::int64_t>(value, 0);
      if (sum > max_sum) {
        return BoardError{BoardError::Kind::too_large, "the tiles add up to more than 2^58"};
      }
      board->cells_[row * rows.size() + column] = *cell;
    }
  }
  return board;
}

Board::Rows Board::rows() const {
  Rows rows(height_);
  for (int cell = 0; cell < cell_count(); ++cell) {
    rows[cell / width_].push_back(cells_[cell].value());
  }
  return rows;
}

int Board::empty_count() const { return static_cast<int>(std::ranges::count(cells(), Cell{})); }

std::int64_t Board::largest_tile() const {
  int rank = 0;
  for (const Cell cell : cells()) rank = std::max(rank, cell.rank());
  return rank > 0 ? std::int64_t{1} << rank : 0;
}

Board Board::with(int cell, Cell content) const {
  TILEBOUT_CHECK(cell >= 0 && cell < cell_count());
  return edited([&](std::span<Cell> cells) { cells[cell] = content; });
}

bool operator==(const Board& a, const Board& b) {
  return a.height_ == b.height_ && a.width_ == b.width_ &&
         std::memcmp(a.cells_.data(), b.cells_.data(), a.cells().size()) == 0;
}

// With an empty cell, some piece can move into one, if there is a piece. With none, only a merge
// of two neighbours changes anything.
bool is_locked(const Board& board) {
  const std::span<const Cell> cells = board.cells();
  if (std::memchr(cells.data(), 0, cells.size()) != nullptr) {
    return std::ranges::all_of(cells, [](Cell cell) { return cell.is_empty(); });
  }
  for (int row = 0; row < board.height(); ++row) {
    for (int column = 0; column < board.width(); ++column) {
      const Cell cell = board.at(row, column);
      if (column > 0 && cell.merges_with(board.at(row, column - 1))) return false;
      if (row > 0 && cell.merges_with(board.at(row - 1, column))) return false;
    }
  }
  return true;
}

std::string to_string(const Board& board) {
  std::string text;
  for (int cell = 0; cell < board.cell_count(); ++cell) {
    if (cell > 0) text += cell % board.width() == 0 ? " / " : " ";
    if (board[cell].is_tile()) {
      text += std::to_string(board[cell].value());
    } else {
      text += board[cell].is_stone() ? '#' : '.';
    }
  }
  return text;
}

}  // namespace tilebout
