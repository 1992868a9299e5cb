#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "client/core/files.hpp"
#include "engine/board.hpp"
#include "engine/direction.hpp"

namespace tilebout::console {

// An offline game from its start, so that undo reaches as far after a restart as before.
struct GameHistory {
  std::uint64_t seed = 0;
  std::vector<Direction> moves;

  friend bool operator==(const GameHistory&, const GameHistory&) = default;
};

// The offline game that is kept for one board. It belongs to this object alone, so that no two
// consoles write over each other's game. All throw client::Failure.
class SavedGame {
 public:
  // Each move costs 280 bytes of memory once it is played again.
  static constexpr std::size_t max_moves = 1'000'000;

  SavedGame(const std::filesystem::path& folder, const Board& empty);

  // Nothing if no game is kept. Each move changes the board.
  [[nodiscard]] std::optional<GameHistory> load() const;

  void save(const GameHistory& game) const;

 private:
  Board empty_;
  std::filesystem::path file_;
  client::FileLock lock_;
};

}  // namespace tilebout::console
