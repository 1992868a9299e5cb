#include "client/console/text_rows.hpp"

#include <algorithm>

namespace tilebout::console {

void add_gap(TextRows& rows) {
  if (!rows.back().line.text.empty()) rows.push_back({{}, Need::ornament});
}

void draw_rows(Canvas& canvas, TextRows rows, int top) {
  Canvas measure{{canvas.width(), 0}, canvas.abilities()};
  int height = 0;
  for (const TextRow& row : rows) height = measure.write_wrapped(height, row.line.text);
  for (const Need spared : {Need::extra, Need::ornament, Need::hint, Need::context}) {
    for (auto at = std::ssize(rows); at-- > 0 && height > canvas.height();) {
      if (rows[at].need != spared) continue;
      height -= measure.write_wrapped(0, rows[at].line.text);
      rows.erase(rows.begin() + at);
    }
  }
  int y = std::max(std::min(top, canvas.height() - height), 0);
  for (const TextRow& row : rows) y = canvas.write_wrapped(y, row.line.text, row.line.style);
}

}  // namespace tilebout::console
