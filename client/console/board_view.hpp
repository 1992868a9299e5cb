#pragma once

#include <optional>
#include <string>

#include "client/console/screen.hpp"
#include "engine/board.hpp"

namespace tilebout::console {

// How large a board is drawn.
struct BoardLayout {
  Size cells;  // Columns and rows.
  Size tile;
  Size gap;

  // The largest that fits, if any does.
  [[nodiscard]] static std::optional<BoardLayout> fit(const Board& board, Size room,
                                                      Abilities abilities);

  [[nodiscard]] Size size() const;
};

// The last thing that happened on a board, while it is still in motion.
struct BoardMotion {
  Board before;
  std::optional<Direction> direction;  // Absent for a falling stone.
  int placed_cell = 0;
  Instant began;

  [[nodiscard]] bool running(Instant now) const;
};

// The tile's value if it fits in `width`, and otherwise a shorter form such as "128k" or "2^40".
[[nodiscard]] std::string label_for(Cell tile, int width);

void draw_board(Canvas& canvas, Point corner, const BoardLayout& layout, const Board& board,
                const std::optional<BoardMotion>& motion, Instant now);

}  // namespace tilebout::console
