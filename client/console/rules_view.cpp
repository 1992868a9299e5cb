#include "client/console/rules_view.hpp"

#include <algorithm>

#include "client/core/invitation_wording.hpp"
#include "client/core/wording.hpp"
#include "engine/modes/definition.hpp"

namespace tilebout::console {
namespace {

// Returns the row after the last.
int write_rules(Canvas& canvas, int y, int gap, const Rules& rules) {
  y = canvas.write_wrapped(y, " " + client::title_of(rules) + " ", styles::banner) + gap;
  y = canvas.write_wrapped(y, "Slide the tiles. Equal ones that meet merge, and score their sum.");
  for (const std::string& paragraph : definition_of(rules).wording.explanation(rules)) {
    y = canvas.write_wrapped(y + gap, paragraph);
  }
  y = canvas.write_wrapped(y + gap, client::limits_of(rules), styles::strong);
  return canvas.write_wrapped(y + gap, "any key: back", styles::quiet);
}

}  // namespace

void draw_rules(Canvas& canvas, const Rules& rules) {
  Canvas measure{{canvas.width(), 0}, canvas.abilities()};
  const int gap = write_rules(measure, 0, 1, rules) <= canvas.height() ? 1 : 0;
  const int spare = canvas.height() - write_rules(measure, 0, gap, rules);
  write_rules(canvas, std::max(spare / 2, 0), gap, rules);
  if (spare >= 0) return;
  const int last_row = canvas.height() - 1;
  canvas.fill({0, last_row}, {canvas.width(), 1}, U' ', styles::plain);
  canvas.write({0, last_row}, "More in a larger window", styles::accent);
}

}  // namespace tilebout::console
