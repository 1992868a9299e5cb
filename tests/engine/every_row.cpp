#include "tests/engine/every_row.hpp"

#include <optional>

#include "engine/grid4.hpp"
#include "engine/slide.hpp"

namespace tilebout::testing {
namespace {

// Nothing, a stone, and the tiles from 2 to 2^58.
constexpr std::int64_t kinds = 60;

Cell cell_of_kind(std::int64_t kind) {
  return *Cell::from_value(kind < 2 ? -kind : std::int64_t{1} << (kind - 1));
}

// Where a cell goes when the board's left is turned to face another way.
int facing(Direction direction, int cell) {
  const bool reversed = direction == Direction::right || direction == Direction::down;
  const int along = reversed ? 3 - cell % 4 : cell % 4;
  return direction == Direction::up || direction == Direction::down ? along * 4 + cell / 4
                                                                    : cell / 4 * 4 + along;
}

std::optional<Direction> first_wrong_way(const Board& board) {
  const Slide plain = move_left(board);
  for (const Direction direction : all_directions) {
    Grid4 grid;
    Grid4::Slide expected;
    for (int cell = 0; cell < Grid4::cells; ++cell) {
      const int there = facing(direction, cell);
      grid = grid.with(there, board[cell]);
      expected.grid = expected.grid.with(there, plain.board[cell]);
      if (plain.merged[cell]) expected.merged = expected.merged.with(there, plain.board[cell]);
    }
    const Grid4::Slide fast = grid.slide(direction);
    if (fast.grid != expected.grid || fast.merged != expected.merged ||
        fast.gained() != plain.gained) {
      return direction;
    }
  }
  return std::nullopt;
}

}  // namespace

RowsCompared compare_every_row() {
  RowsCompared compared;
  while (compared.rows < kinds * kinds * kinds * kinds) {
    const Board board = Board{}.edited([&](std::span<Cell> cells) {
      for (int cell = 0; cell < Grid4::cells; ++compared.rows) {
        for (std::int64_t i = 0, rest = compared.rows; i < 4; ++i, rest /= kinds) {
          cells[cell++] = cell_of_kind(rest % kinds);
        }
      }
    });
    if (const auto direction = first_wrong_way(board)) {
      return {compared.rows,
              to_string(board) + ", turned to face " + std::string{name_of(*direction)}};
    }
  }
  return compared;
}

}  // namespace tilebout::testing
