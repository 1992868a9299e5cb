#include "server/core/storage/runs/opening_mark.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "engine/slide.hpp"

namespace tilebout::server {
namespace {

// No game begins with more than two 4s.
constexpr std::int64_t largest_starting_sum = 8;

constexpr unsigned views_of_a_board = 8;

// Each bit of `view` is one way to mirror the boards: top to bottom, left to right, or diagonally.
std::int64_t digest_of(const std::vector<Board>& boards, unsigned view) {
  const bool by_columns = (view & 4U) != 0;
  std::string cells;
  for (const Board& board : boards) {
    const int lines = by_columns ? board.width() : board.height();
    const int length = board.cell_count() / lines;
    cells += static_cast<char>(lines);
    for (int cell = 0; cell < board.cell_count(); ++cell) {
      const int line = (view & 1U) != 0 ? lines - 1 - cell / length : cell / length;
      const int along = (view & 2U) != 0 ? length - 1 - cell % length : cell % length;
      cells +=
          static_cast<char>((by_columns ? board.at(along, line) : board.at(line, along)).rank());
    }
  }
  std::int64_t digest = 0;
  std::memcpy(&digest, sha256(cells).data(), sizeof digest);
  return digest;
}

}  // namespace

std::int64_t tile_sum(const Board& board) {
  std::int64_t sum = 0;
  for (const Cell cell : board.cells()) sum += cell.is_tile() ? cell.value() : 0;
  return sum;
}

// The boards are picked by their sums, so the mark is the same with the first move left out.
std::int64_t opening_mark(const Recording& game) {
  std::vector<Board> boards;
  Board board = game.start;
  for (const RecordedMove& made : game.moves) {
    board = move(board, made.direction).board.with(made.spawn.cell, made.spawn.content);
    if (tile_sum(board) > largest_starting_sum) boards.push_back(board);
    if (tile_sum(board) < sum_after_the_opening) continue;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (unsigned view = 0; view < views_of_a_board; ++view) {
      least = std::min(least, digest_of(boards, view));
    }
    return least;
  }
  return digest_of({game.start}, 0);
}

}  // namespace tilebout::server
