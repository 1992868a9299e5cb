#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/console/match_view.hpp"

// The picture of a classic game: offline, as a run on a server, or replayed.
namespace tilebout::console {

struct SoloBoard {
  Board board;
  std::optional<BoardMotion> motion;
  Line caption;  // Above it, when there is a ghost.
};

// The time to one tile.
struct SplitRow {
  std::int64_t tile = 0;
  std::optional<MatchTime> time;
  std::optional<MatchTime> best;
  bool is_record = false;
};

struct SoloPicture {
  std::string title;
  std::string figures;
  SoloBoard own;

  // Beside the board, if there is room: a ghost's, or else the splits, which rise.
  std::optional<SoloBoard> ghost;
  std::vector<SplitRow> splits;

  std::vector<Line> overlay;
  Line status;
  Line detail;
  std::string keys;
  Notes notes;
};

// It leaves the top row free unless the board needs it.
void draw_solo(Canvas& canvas, const SoloPicture& picture, Instant now);

// What stands over the board until the next key, of which only `y` is a yes.
[[nodiscard]] std::vector<Line> question_overlay(const std::string& question);

// A game that has had fewer moves is quickly made up for, so it is thrown away without a question.
inline constexpr std::size_t moves_of_a_long_game = 100;

}  // namespace tilebout::console
