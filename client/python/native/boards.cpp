#include "client/python/native/parts.hpp"
#include "engine/odds.hpp"
#include "engine/slide.hpp"

namespace tilebout::python {
namespace {

// The engine checks the tiles only of a square, so a rectangle is checked in the corner of one.
Board board_from_rows(Board::Rows rows) {
  const std::size_t width = rows.empty() ? 0 : rows.front().size();
  const Board empty =
      accepted(Board::rectangle(static_cast<int>(rows.size()), static_cast<int>(width)));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].size() == width) continue;
    throw py::value_error("the board is ragged: row 1 has length " + std::to_string(width) +
                          ", but row " + std::to_string(row + 1) + " has length " +
                          std::to_string(rows[row].size()));
  }
  rows.resize(std::max(rows.size(), width));
  for (auto& row : rows) row.resize(rows.size());
  const Board square = accepted(Board::from_rows(rows));
  return empty.edited([&](std::span<Cell> cells) {
    for (int cell = 0; cell < empty.cell_count(); ++cell) {
      cells[cell] = square.at(cell / empty.width(), cell % empty.width());
    }
  });
}

py::tuple slid(const Board& board, Direction direction) {
  const Slide slide = move(board, direction);
  return py::make_tuple(slide.board, slide.gained, slide.changed);
}

py::list with_each_tile(const Board& board) {
  py::list all;
  for (const auto& [spawn, odds] : possible_tiles(board)) {
    all.append(py::make_tuple(board.with(spawn.cell, spawn.content), odds));
  }
  return all;
}

}  // namespace

void bind_boards(py::module_& engine) {
  engine.attr("DIRECTIONS") = py::tuple(py::cast(all_directions));
  engine.def("board_from_rows", &board_from_rows);
  engine.def("rows_of", [](const Board& board) { return board.rows(); });
  engine.def("text_of", [](const Board& board) { return to_string(board); });
  engine.def("slide", &slid);
  engine.def("legal_moves", &legal_moves);
  engine.def("is_locked", &is_locked);
  engine.def("with_each_tile", &with_each_tile);
}

}  // namespace tilebout::python
