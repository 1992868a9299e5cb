#include <iostream>

#include "engine/replay.hpp"
#include "engine/solo.hpp"

int main() {
  const auto board = tilebout::Board::from_rows({{2, 2}, {0, 4}});
  const tilebout::SoloGame game{{.board = *board}};
  std::cout << to_string(move_left(game.board()).board) << '\n';
}
