#include "engine/review/review.hpp"

namespace tilebout::review {

float luck_of(const bots::Game& game, const Position& after, Seat seat, int placed_cell) {
  const bots::PackedWeights& weights = bots::shipped_weights(game);
  const Cell placed = after.board_of(seat)[placed_cell];
  const Board before = after.board_of(seat).with(placed_cell, Cell{});
  const double actual = game.value_of(weights, after, seat);

  Position imagined = after;
  const auto gain_over = [&](int cell, Cell content) {
    if (cell == placed_cell && content == placed) return 0.0;
    imagined.boards[after.board_owner(seat)] = before.with(cell, content);
    return actual - game.value_of(weights, imagined, seat);
  };
  double sum = 0;
  for (int cell = 0; cell < before.cell_count(); ++cell) {
    if (!before[cell].is_empty()) continue;
    sum += placed.is_stone()
               ? gain_over(cell, Cell::stone())
               : 0.9 * gain_over(cell, Cell::two()) + 0.1 * gain_over(cell, Cell::four());
  }
  return static_cast<float>(sum / before.empty_count());
}

}  // namespace tilebout::review
