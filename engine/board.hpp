#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/cell.hpp"
#include "engine/result.hpp"

namespace tilebout {

struct BoardError {
  enum class Kind { bad_size, ragged, not_a_tile, too_large };

  Kind kind;
  std::string message;
};

// An immutable grid, which is square unless it comes from `rectangle`. Cells are numbered row by
// row from the top left.
class Board {
 public:
  static constexpr int min_size = 2;
  static constexpr int max_size = 16;
  static constexpr int max_cells = max_size * max_size;

  // The most that a board's tiles may add up to. From there no game can overflow a 64-bit score.
  static constexpr std::int64_t max_sum = std::int64_t{1} << 58;

  using Rows = std::vector<std::vector<std::int64_t>>;

  // The classic board: 4 x 4, and empty.
  Board() = default;

  static Result<Board, BoardError> empty(int size);
  static Result<Board, BoardError> from_rows(const Rows& rows);

  // An empty one. Each side is from `min_size` to `max_size`.
  static Result<Board, BoardError> rectangle(int height, int width);

  // The side of a square board, and the height of any.
  [[nodiscard]] int size() const { return height_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int cell_count() const { return height_ * width_; }
  [[nodiscard]] Cell operator[](int cell) const { return cells_[cell]; }
  [[nodiscard]] Cell at(int row, int column) const { return cells_[row * width_ + column]; }
  [[nodiscard]] std::span<const Cell> cells() const {
    return std::span{cells_}.first(cell_count());
  }

  [[nodiscard]] Rows rows() const;
  [[nodiscard]] int empty_count() const;

  // The value of the largest tile, or 0.
  [[nodiscard]] std::int64_t largest_tile() const;

  [[nodiscard]] Board with(int cell, Cell content) const;

  // A copy whose cells `edit` has rewritten.
  template <class Edit>
  [[nodiscard]] Board edited(Edit edit) const {
    Board copy = *this;
    edit(std::span{copy.cells_}.first(cell_count()));
    return copy;
  }

  friend bool operator==(const Board& a, const Board& b);

 private:
  std::array<Cell, max_cells> cells_{};
  std::uint8_t height_ = 4;
  std::uint8_t width_ = 4;
};

// Whether no slide changes the board, seen without making one.
[[nodiscard]] bool is_locked(const Board& board);

[[nodiscard]] inline bool is_won(const Board& board, std::int64_t target_tile) {
  return board.largest_tile() >= target_tile;
}

// On one line, as in "2 . / # 4", where # is a stone.
[[nodiscard]] std::string to_string(const Board& board);

}  // namespace tilebout
