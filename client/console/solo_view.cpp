#include "client/console/solo_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/run_wording.hpp"

namespace tilebout::console {
namespace {

constexpr int splits_width = 28;
constexpr int ghost_gap = 3;

// Above the board are the title and the figures. Below it are the status, the detail and the keys.
constexpr int solo_rows_above = 2;
constexpr int solo_rows_below = 3;

// Without the free row and the detail, if it fits no other way.
std::optional<BoardLayout> solo_layout(const Canvas& canvas, const SoloPicture& picture,
                                       int width) {
  const int height =
      canvas.height() - solo_rows_above - (picture.ghost ? 1 : 0) - picture.notes.rows();
  for (const int rows : {solo_rows_below + 1, solo_rows_below - 1}) {
    const auto layout =
        BoardLayout::fit(picture.own.board, {width, height - rows}, canvas.abilities());
    if (layout) return layout;
  }
  return std::nullopt;
}

// Of more than fit, the lowest are left out, as far as it takes to show the next to be reached.
void draw_splits(Canvas& canvas, Point corner, int rows, std::span<const SplitRow> splits) {
  canvas.write(corner, fmt::format("{:>6} {:>9} {:>9}", "tile", "time", "best"), styles::quiet);
  const std::size_t room = std::max(rows - 1, 1);
  while (splits.size() > room && splits[room - 1].time) splits = splits.subspan(1);
  for (const auto& [tile, time, best, is_record] : splits.first(std::min(room, splits.size()))) {
    canvas.write({corner.x, ++corner.y},
                 fmt::format("{:>6} {:>9} {:>9}", label_for(Cell::from_value(tile).value(), 6),
                             time ? client::run_time_text(*time) + (is_record ? "*" : " ") : "",
                             best ? client::run_time_text(*best) : "-"),
                 is_record ? styles::good : styles::plain);
  }
}

void draw_captioned(Canvas& canvas, Point corner, const BoardLayout& layout, const SoloBoard& one,
                    Instant now) {
  const int width = layout.size().width;
  const std::string caption = fitted(one.caption.text, width);
  canvas.write({corner.x + (width - width_of(caption)) / 2, corner.y - 1}, caption,
               one.caption.style);
  draw_board(canvas, corner, layout, one.board, one.motion, now);
}

}  // namespace

void draw_solo(Canvas& canvas, const SoloPicture& picture, Instant now) {
  std::optional<BoardLayout> layout;
  if (picture.ghost) {
    layout = solo_layout(canvas, picture, (canvas.width() - ghost_gap) / 2);
  } else if (!picture.splits.empty()) {
    layout = solo_layout(canvas, picture, canvas.width() - splits_width);
  }
  const bool has_side = layout.has_value();
  if (!layout) layout = solo_layout(canvas, picture, canvas.width());
  if (!layout) return draw_too_small(canvas);

  const Size size = layout->size();
  const int side = picture.ghost ? ghost_gap + size.width : splits_width;
  const int above = solo_rows_above + (picture.ghost ? 1 : 0);
  const int spare = canvas.height() - above - size.height - solo_rows_below - picture.notes.rows();
  const int top = std::max({spare / 2, std::min(spare, 1), 0});
  const Point corner{(canvas.width() - size.width - (has_side ? side : 0)) / 2, top + above};

  canvas.write_centred(top, picture.title, styles::accent);
  canvas.write_centred(top + 1, picture.figures, styles::strong);
  if (picture.ghost && has_side) {
    draw_captioned(canvas, corner, *layout, picture.own, now);
    draw_captioned(canvas, {corner.x + side, corner.y}, *layout, *picture.ghost, now);
  } else {
    if (picture.ghost) {
      canvas.write_centred(top + 2, picture.ghost->caption.text, picture.ghost->caption.style);
    }
    draw_board(canvas, corner, *layout, picture.own.board, picture.own.motion, now);
    if (has_side) {
      draw_splits(canvas, {corner.x + size.width + 2, corner.y}, size.height, picture.splits);
    }
  }
  draw_overlay(canvas, corner.y + size.height / 2, picture.overlay);
  draw_words(canvas, corner.y + size.height, picture.status, picture.detail, picture.keys,
             picture.notes);
}

std::vector<Line> question_overlay(const std::string& question) {
  return {{question, styles::alarm}, {"y: yes   any other key: no", styles::alarm}};
}

}  // namespace tilebout::console
