#pragma once

#include <optional>
#include <string>

#include "client/console/canvas.hpp"
#include "engine/match.hpp"

namespace tilebout::console {

// What became of the stones that one move threw.
struct Throw {
  int cancelled = 0;
  int sent = 0;
  MatchTime at{};
};

// Nothing unless `event`, which follows `before`, threw any.
[[nodiscard]] std::optional<Throw> throw_in(const Position& before, const Event& event);

// As in "ada cancelled 2 and sent 1." Empty once the throw is no longer news.
[[nodiscard]] std::string news_of(const Throw& thrown, const std::string& thrower, MatchTime now);

// One row: on the left whether the seat is loaded, and on the right the stones on their way to it.
void draw_stones(Canvas& canvas, Point corner, int width, const Position& position, Seat seat,
                 MatchTime now);

}  // namespace tilebout::console
