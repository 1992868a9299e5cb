#include "engine/odds.hpp"

#include <initializer_list>
#include <utility>

namespace tilebout {
namespace {

std::vector<PossibleSpawn> on_each_empty_cell(
    const Board& board, std::initializer_list<std::pair<Cell, double>> contents) {
  const int empty = board.empty_count();
  std::vector<PossibleSpawn> all;
  all.reserve(empty * contents.size());
  for (int cell = 0; cell < board.cell_count(); ++cell) {
    if (!board[cell].is_empty()) continue;
    for (const auto& [content, odds] : contents) all.push_back({{cell, content}, odds / empty});
  }
  return all;
}

}  // namespace

std::vector<PossibleSpawn> possible_tiles(const Board& board) {
  constexpr double four = 1.0 / spawns_per_four;
  return on_each_empty_cell(board, {{Cell::two(), 1 - four}, {Cell::four(), four}});
}

std::vector<PossibleSpawn> possible_stones(const Board& board) {
  return on_each_empty_cell(board, {{Cell::stone(), 1.0}});
}

}  // namespace tilebout
