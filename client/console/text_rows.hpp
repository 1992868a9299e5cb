#pragma once

#include <vector>

#include "client/console/match_view.hpp"

// A screen of centred lines, which fits any window by leaving out the least needed.
namespace tilebout::console {

// The order in which rows are left out. Of those with the same need, the lowest goes first.
enum class Need : std::uint8_t { extra, ornament, hint, context, fact };

struct TextRow {
  Line line;
  Need need = Need::fact;
};

using TextRows = std::vector<TextRow>;

// An empty row, unless the last is one.
void add_gap(TextRows& rows);

// They begin at `top` as rows come and go, unless they need the room above it.
void draw_rows(Canvas& canvas, TextRows rows, int top);

}  // namespace tilebout::console
