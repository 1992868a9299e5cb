#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/console/board_view.hpp"
#include "engine/match.hpp"
#include "tilebout/v1/game.pb.h"

namespace tilebout::console {

struct Line {
  std::string text;
  Style style;
};

// One moment of a match, live or replayed, and the words around it.
struct MatchPicture {
  const v1::MatchInfo& info;
  Position position;
  MatchTime time{};
  std::optional<Seat> you;  // Drawn on the left.
  BySeat<bool> away;
  BySeat<std::optional<BoardMotion>> motions;  // By the board's owner.

  std::vector<Line> overlay;  // Over the middle of the boards.
  Line status;
  Line detail;  // In place of the line on how the mode is won.
  std::string keys;
  std::string series_score;  // Beside the title, or in its place if there is no room for both.
};

// Sets going the motion of `event`, which follows `before`.
void start_motion(BySeat<std::optional<BoardMotion>>& motions, const Position& before,
                  const Event& event, Instant now);

[[nodiscard]] bool any_running(const BySeat<std::optional<BoardMotion>>& motions, Instant now);

// With both boards if they fit, else with one, else with a request for a larger window.
void draw_match(Canvas& canvas, const MatchPicture& picture, Instant now);

// For any screen whose board does not fit.
void draw_too_small(Canvas& canvas);

}  // namespace tilebout::console
