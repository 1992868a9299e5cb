#include "engine/review/refusals.hpp"

#include <algorithm>

#include "engine/review/history.hpp"
#include "engine/slide.hpp"

namespace tilebout::review {
namespace {

Unreviewable no_network_for(const std::string& what) { return {"there is no network for " + what}; }

std::string shape_of(const Board& board) {
  return std::to_string(board.height()) + "x" + std::to_string(board.width());
}

// A file may begin with any board, but a network knows only those that a game can reach.
std::optional<Unreviewable> fault_of(const Board& board) {
  if (std::ranges::any_of(board.cells(), &Cell::is_stone)) {
    return no_network_for("a solo game with stones");
  }
  if (board.largest_tile() > std::int64_t{2} << board.cell_count()) {
    return no_network_for("a tile of " + std::to_string(board.largest_tile()) + " on " +
                          shape_of(board) + ", where no game can make one");
  }
  return std::nullopt;
}

std::optional<Unreviewable> fault_of(const Recording& recording) {
  Board board = recording.start;
  std::size_t number = 0;
  for (const auto& [direction, spawn, took] : recording.moves) {
    if (auto fault = fault_of(board)) return fault;
    ++number;
    const Slide slide = move(board, direction);
    if (!slide.changed) return Unreviewable{"move " + std::to_string(number) + " changes nothing"};
    if (spawn.cell < 0 || spawn.cell >= board.cell_count() || !slide.board[spawn.cell].is_empty() ||
        (spawn.content != Cell::two() && spawn.content != Cell::four())) {
      return Unreviewable{"the spawn of move " + std::to_string(number) +
                          " is not a 2 or a 4 on an empty cell"};
    }
    board = slide.board.with(spawn.cell, spawn.content);
  }
  return fault_of(board);
}

}  // namespace

Result<const bots::Game*, Unreviewable> game_for(const Position& of_match) {
  if (const bots::Game* game = bots::game_of(of_match)) return game;

  const Rules& rules = of_match.rules;
  const Rules& standard = traits_of(rules.mode, newest_rules_version).standard;
  std::string what = "a " + std::string{traits_of(rules.mode).name};
  if (rules.target_tile && rules.target_tile != standard.target_tile) {
    what += " to " + std::to_string(*rules.target_tile);
  }
  if (rules.board_size != standard.board_size) what += " on " + shape_of(of_match.boards.first);
  if (rules.version < standard.version) {
    what += " under version " + std::to_string(rules.version) + " of the rules";
  }
  return no_network_for(what);
}

Result<const bots::Game*, Unreviewable> game_for(const Recording& recording) {
  const bots::Game* game = bots::game_of(bots::solo_position(recording.start));
  if (game == nullptr) return no_network_for("a solo game on " + shape_of(recording.start));
  if (auto fault = fault_of(recording)) return *fault;
  return game;
}

}  // namespace tilebout::review
