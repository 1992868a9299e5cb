#pragma once

#include "client/console/canvas.hpp"
#include "engine/rules.hpp"

namespace tilebout::console {

// A whole screen on how to play by these rules, with all their limits.
void draw_rules(Canvas& canvas, const Rules& rules);

}  // namespace tilebout::console
