#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client/console/personal_bests.hpp"
#include "client/console/saved_game.hpp"
#include "client/console/screen.hpp"

namespace tilebout::console {

// Keeps one board's offline game and best score in the config folder. Trouble with a file never
// stops the game: it is told by `trouble`, and a file that cannot be read is left as it is.
class SoloKeeper {
 public:
  enum class Keeps : std::uint8_t { nothing, best_score, game_and_best_score };

  // So a game costs few writes, and a crash loses no more than this.
  static constexpr std::chrono::seconds between_saves{1};

  // Without a `folder`, it is the config folder.
  SoloKeeper(Keeps keeps, const Board& empty, std::optional<std::filesystem::path> folder = {});

  // The game that was there at the start.
  [[nodiscard]] const std::optional<GameHistory>& found() const { return found_; }

  void note_change(Score score);

  // If anything has changed.
  void save(const GameHistory& game);
  void save_if_due(const GameHistory& game, Instant now);

  [[nodiscard]] bool keeps_game() const { return game_file_ && game_trouble_.empty(); }
  [[nodiscard]] Score best_score() const { return best_score_; }

  // A sentence, or nothing.
  [[nodiscard]] std::string trouble() const;

 private:
  std::optional<SavedGame> game_file_;
  std::optional<BestScore> best_file_;
  std::optional<GameHistory> found_;
  Score best_score_ = 0;
  bool changed_ = false;
  Instant next_save_;
  std::string game_trouble_;
  std::string best_trouble_;
};

}  // namespace tilebout::console
