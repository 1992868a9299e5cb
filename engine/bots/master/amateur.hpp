#pragma once

#include <vector>

#include "engine/bots/strategy.hpp"
#include "engine/dice.hpp"
#include "engine/grid4.hpp"

// A network that has seen only its own games misjudges boards that are kept in another style, and a
// review is mostly of those. So it also practises on the boards of weaker players. Not public.
namespace tilebout::bots {

// One of the levels 1 to 4, which may also make some moves at random.
class Amateur {
 public:
  explicit Amateur(Dice& dice);

  // The board must not be locked.
  [[nodiscard]] Direction move_on(const Board& board, Dice& dice) const;

 private:
  Strategy strategy_;
  std::uint64_t slips_;  // In a hundred moves.
};

// Positions from the solo games of one amateur after another.
class AmateurBoards {
 public:
  AmateurBoards(int height, int width) : empty_(*Board::rectangle(height, width)) {}

  // It is not locked. About a third are from a game's last moves, where its mistakes are found.
  [[nodiscard]] Grid4 next(Dice& dice);

 private:
  void play_a_game(Dice& dice);

  Board empty_;
  std::vector<Grid4> game_;
  std::size_t left_to_give_ = 0;
};

}  // namespace tilebout::bots
