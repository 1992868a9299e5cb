#include "engine/bots/master/amateur.hpp"

#include <algorithm>
#include <array>

#include "engine/bots/master/game.hpp"
#include "engine/slide.hpp"
#include "engine/spawn.hpp"

namespace tilebout::bots {
namespace {

constexpr std::array amateur_strategies{Strategy::random,    Strategy::greedy,   Strategy::greedy,
                                        Strategy::steady,    Strategy::steady,   Strategy::steady,
                                        Strategy::searching, Strategy::searching};
constexpr std::array<std::uint64_t, 4> amateur_slips{0, 0, 2, 10};

constexpr std::size_t moves_for_each_board_given = 5;
constexpr std::size_t last_moves_of_a_game = 40;

Board with_a_spawn(const Board& board, Dice& dice) {
  const Spawn spawn = classic_spawn(board, dice.draw());
  return board.with(spawn.cell, spawn.content);
}

}  // namespace

Amateur::Amateur(Dice& dice)
    : strategy_(amateur_strategies.at(dice.roll() % amateur_strategies.size())),
      slips_(amateur_slips.at(dice.roll() % amateur_slips.size())) {}

Direction Amateur::move_on(const Board& board, Dice& dice) const {
  const Strategy strategy = dice.roll() % 100 < slips_ ? Strategy::random : strategy_;
  return choose(strategy, solo_position(board), Seat::first, dice.roll()).value();
}

Grid4 AmateurBoards::next(Dice& dice) {
  if (left_to_give_ == 0) play_a_game(dice);
  --left_to_give_;
  const std::size_t among =
      dice.roll() % 4 == 0 ? std::min(last_moves_of_a_game, game_.size()) : game_.size();
  return game_.at(game_.size() - 1 - dice.roll() % among);
}

void AmateurBoards::play_a_game(Dice& dice) {
  const Amateur amateur{dice};
  game_.clear();
  for (Board board = with_a_spawn(with_a_spawn(empty_, dice), dice); !is_locked(board);) {
    game_.push_back(Grid4::holding(board));
    board = with_a_spawn(move(board, amateur.move_on(board, dice)).board, dice);
  }
  left_to_give_ = 1 + game_.size() / moves_for_each_board_given;
}

}  // namespace tilebout::bots
