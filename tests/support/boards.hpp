#pragma once

#include <ostream>
#include <sstream>
#include <string>

#include "engine/replay.hpp"

namespace tilebout {

// Draws a board as "2 . / # 4", where # is a stone.
inline Board board_from_text(const std::string& text) {
  Board::Rows rows(1);
  std::istringstream words{text};
  for (std::string word; words >> word;) {
    if (word == "/") {
      rows.emplace_back();
    } else if (word == "." || word == "#") {
      rows.back().push_back(word == "." ? 0 : -1);
    } else {
      rows.back().push_back(std::stoll(word));
    }
  }
  Board board = *Board::rectangle(static_cast<int>(rows.size()), static_cast<int>(rows[0].size()));
  int cell = 0;
  for (const auto& row : rows) {
    TILEBOUT_CHECK(row.size() == rows[0].size());
    for (const std::int64_t value : row)
      board = board.with(cell++, Cell::from_value(value).value());
  }
  return board;
}

inline Board operator""_board(const char* text, std::size_t size) {
  return board_from_text({text, size});
}

inline std::ostream& operator<<(std::ostream& out, const Board& board) {
  return out << to_string(board);
}

inline std::ostream& operator<<(std::ostream& out, const Outcome& outcome) {
  return out << to_string(outcome);
}

// A quarter turn clockwise, which takes a slide to the left to a slide upwards.
inline Board rotated(const Board& board) {
  const int height = board.height();
  return Board::rectangle(board.width(), height)->edited([&](std::span<Cell> cells) {
    for (int cell = 0; cell < board.cell_count(); ++cell) {
      cells[cell] = board.at(height - 1 - cell % height, cell / height);
    }
  });
}

inline constexpr std::array clockwise{Direction::left, Direction::up, Direction::right,
                                      Direction::down};

}  // namespace tilebout
