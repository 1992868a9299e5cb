#pragma once

#include <ctime>
#include <vector>

#include "engine/bots/strategy.hpp"
#include "engine/review/review.hpp"

namespace tilebout::bench {

// A reviewed move with the position in which it was made.
struct Choice {
  Position before;
  Seat seat = Seat::first;
  review::ReviewedMove move;
};

// Games that one strategy has played, against itself in a match, and their reviews.
struct ReviewedGames {
  std::vector<Choice> choices;
  std::vector<double> accuracies;  // Of each seat in each game.
  std::clock_t reviewing = 0;
};

// Plays until there are so many moves. Only a solo game is cut short for that.
[[nodiscard]] ReviewedGames reviewed_games(const bots::Game& game, bots::Strategy strategy,
                                           std::size_t moves, std::uint64_t seed);

}  // namespace tilebout::bench
