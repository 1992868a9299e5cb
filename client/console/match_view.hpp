#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/console/board_view.hpp"
#include "client/console/stones_view.hpp"
#include "engine/match.hpp"
#include "tilebout/v1/game.pb.h"

namespace tilebout::console {

struct Line {
  std::string text;
  Style style;
};

// Rows that a replay adds to a picture, each of which is one line. The boards make room for them.
struct Notes {
  std::vector<Line> under_board;
  std::vector<Line> under_keys;

  [[nodiscard]] int rows() const {
    return static_cast<int>(under_board.size() + under_keys.size());
  }
};

// What the last events have left on the screen.
struct RecentEvents {
  BySeat<std::optional<BoardMotion>> motions;  // By the board's owner.
  BySeat<std::optional<Throw>> throws;

  // `event` follows `before`.
  void add(const Position& before, const Event& event, Instant now);

  [[nodiscard]] bool in_motion(Instant now) const;
};

// One moment of a match, live or replayed, and the words around it.
struct MatchPicture {
  const v1::MatchInfo& info;
  Position position;
  MatchTime time{};
  std::optional<Seat> you;  // Drawn on the left.
  BySeat<bool> away;
  RecentEvents recent;

  std::vector<Line> overlay;  // Over the middle of the boards.
  std::string on_own_board;   // A word or two, on its top row.
  Line status;
  Line detail;  // In place of the last throws, or else of how the mode is won.
  std::string keys;
  std::string series_score;  // Beside the title, or in its place if there is no room for both.
  std::string aside;         // Likewise, for a match that has no score.
  Notes notes;
};

// With both boards if they fit, else with one, else with a request for a larger window.
void draw_match(Canvas& canvas, const MatchPicture& picture, Instant now);

// In a box whose middle is in that row.
void draw_overlay(Canvas& canvas, int middle, const std::vector<Line>& lines);

// What stands below a board, from row `y` on.
void draw_words(Canvas& canvas, int y, const Line& status, const Line& detail,
                const std::string& keys, const Notes& notes);

// For any screen whose board does not fit.
void draw_too_small(Canvas& canvas);

}  // namespace tilebout::console
