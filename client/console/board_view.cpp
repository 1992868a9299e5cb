#include "client/console/board_view.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "engine/slide.hpp"

namespace tilebout::console {
namespace {

constexpr std::chrono::milliseconds slide_time{80};
constexpr std::chrono::milliseconds glow_time{160};

// Across, down, and the four corners.
constexpr std::u32string_view thin_lines = U"─│╭╮╰╯";
constexpr std::u32string_view thick_lines = U"━┃┏┓┗┛";

constexpr Colour dark_ink{234, 0};
constexpr Colour light_ink{231, 7};
constexpr Colour table_colour{235, -1};
constexpr Style empty_cell{.ink = {241, -1}, .paper = {237, -1}};
constexpr Style stone_cell{.ink = {249, 7}, .paper = {240, 0}};

// From a 2 upwards: pale, then through green and blue to the heat of 2048.
constexpr std::array<Style, 13> tile_styles{{
    {dark_ink, {254, 7}},
    {dark_ink, {187, 7}},
    {dark_ink, {150, 2}},
    {dark_ink, {78, 2}},
    {dark_ink, {44, 6}},
    {dark_ink, {39, 6}},
    {light_ink, {27, 4}},
    {light_ink, {99, 4}},
    {light_ink, {164, 5}},
    {light_ink, {197, 1}},
    {dark_ink, {220, 3}},
    {dark_ink, {208, 3}},
    {light_ink, {160, 1}},
}};

class Painter {
 public:
  Painter(Canvas& canvas, Point corner, const BoardLayout& layout)
      : canvas_(canvas), corner_(corner), layout_(layout) {}

  [[nodiscard]] Point place_of(int cell) const {
    const auto [tile, gap] = std::pair{layout_.tile, layout_.gap};
    return {corner_.x + gap.width + cell % layout_.cells.width * (tile.width + gap.width),
            corner_.y + gap.height + cell / layout_.cells.width * (tile.height + gap.height)};
  }

  void table() {
    canvas_.fill(corner_, layout_.size(), U' ', {.paper = table_colour});
    if (canvas_.abilities().colours < 256 && layout_.gap.height > 0) {
      frame(corner_, layout_.size(), thin_lines, styles::quiet);
    }
    for (int cell = 0; cell < layout_.cells.width * layout_.cells.height; ++cell) {
      if (canvas_.abilities().colours == 256) {
        slab(place_of(cell), U' ', empty_cell);
      } else {
        canvas_.put(middle_of(place_of(cell)), U'·', styles::quiet);
      }
    }
  }

  void piece(Point at, Cell content, bool glowing) {
    if (content.is_stone()) {
      return slab(at, U'▒', glowing ? Style{styles::bad.ink, stone_cell.paper, true} : stone_cell);
    }
    Style style = tile_styles.at(std::min<std::size_t>(content.rank(), tile_styles.size()) - 1);
    style.bold = canvas_.abilities().colours != 8;  // There, bold black is grey.
    const bool framed = canvas_.abilities().colours == 0 && layout_.tile.height >= 3;
    if (framed) {
      frame(at, layout_.tile, glowing ? thick_lines : thin_lines, {});
    } else {
      if (glowing) style = {dark_ink, light_ink, true};
      style.reverse = canvas_.abilities().colours == 0 && glowing;
      slab(at, U' ', style);
    }
    const std::string label = label_for(content, layout_.tile.width);
    canvas_.write({at.x + (layout_.tile.width - width_of(label) + 1) / 2, middle_of(at).y}, label,
                  style);
  }

  void rubble(int cell) {
    const Point middle = middle_of(place_of(cell));
    canvas_.write({middle.x - 1, middle.y}, "*.*", {stone_cell.ink, empty_cell.paper, true});
  }

 private:
  [[nodiscard]] Point middle_of(Point at) const {
    return {at.x + layout_.tile.width / 2, at.y + layout_.tile.height / 2};
  }

  // With no row between tiles, half blocks make the gap.
  void slab(Point at, char32_t letter, Style style) {
    canvas_.fill(at, layout_.tile, letter, style);
    const Abilities can = canvas_.abilities();
    if (layout_.gap.height > 0 || layout_.tile.height < 3 || can.colours == 0) return;
    const Style edge{style.paper, table_colour};
    canvas_.fill(at, {layout_.tile.width, 1}, U'▄', edge);
    canvas_.fill({at.x, at.y + layout_.tile.height - 1}, {layout_.tile.width, 1}, U'▀', edge);
  }

  void frame(Point at, Size size, std::u32string_view lines, Style style) {
    const auto [width, height] = size;
    canvas_.fill(at, size, lines[1], style);
    canvas_.fill({at.x + 1, at.y}, {width - 2, height}, lines[0], style);
    canvas_.fill({at.x + 1, at.y + 1}, {width - 2, height - 2}, U' ', {});
    for (int i = 0; i < 4; ++i) {
      canvas_.put({at.x + i % 2 * (width - 1), at.y + i / 2 * (height - 1)}, lines[2 + i], style);
    }
  }

  Canvas& canvas_;
  Point corner_;
  const BoardLayout& layout_;
};

void draw_sliding(Painter& painter, const BoardMotion& motion, double progress) {
  const double eased = 1 - (1 - progress) * (1 - progress);
  const auto between = [&](int from, int to) {
    return from + static_cast<int>(std::lround((to - from) * eased));
  };
  for (const auto [from, to] : motions(motion.before, motion.direction.value())) {
    const Point start = painter.place_of(from);
    const Point end = painter.place_of(to);
    painter.piece({between(start.x, end.x), between(start.y, end.y)}, motion.before[from], false);
  }
}

void draw_settled(Painter& painter, const Board& board, const BoardMotion* glowing) {
  Slide slide;
  if (glowing != nullptr && glowing->direction) slide = move(glowing->before, *glowing->direction);
  for (int cell = 0; cell < board.cell_count(); ++cell) {
    const bool fell = glowing != nullptr && !glowing->direction && cell == glowing->placed_cell;
    if (!board[cell].is_empty()) {
      painter.piece(painter.place_of(cell), board[cell], fell || slide.merged[cell]);
    } else if (slide.board[cell].is_stone()) {
      painter.rubble(cell);
    }
  }
}

}  // namespace

std::optional<BoardLayout> BoardLayout::fit(const Board& board, Size room, Abilities abilities) {
  struct Shape {
    Size tile;
    Size gap;
  };
  static constexpr std::array<Shape, 11> shapes{{
      {{11, 5}, {2, 1}},
      {{7, 3}, {2, 1}},
      {{7, 3}, {1, 0}},
      {{6, 3}, {1, 0}},
      {{5, 3}, {1, 0}},
      {{6, 1}, {1, 1}},
      {{4, 1}, {1, 1}},
      {{6, 1}, {1, 0}},
      {{4, 1}, {1, 0}},
      {{3, 1}, {1, 1}},
      {{3, 1}, {1, 0}},
  }};
  for (const auto& [tile, gap] : shapes) {
    const BoardLayout layout{{board.width(), board.height()}, tile, gap};
    const bool needs_half_blocks = tile.height > 1 && gap.height == 0 && abilities.colours > 0;
    if (needs_half_blocks && !abilities.unicode) continue;
    if (layout.size().width <= room.width && layout.size().height <= room.height) return layout;
  }
  return std::nullopt;
}

Size BoardLayout::size() const {
  return {cells.width * (tile.width + gap.width) + gap.width,
          cells.height * (tile.height + gap.height) + gap.height};
}

bool BoardMotion::running(Instant now) const { return now < began + slide_time + glow_time; }

std::string label_for(Cell tile, int width) {
  constexpr std::array units{"", "k", "M", "G", "T", "P", "E"};
  const int rank = tile.rank();
  for (const std::string& label :
       {std::to_string(tile.value()), fmt::format("{}{}", 1 << rank % 10, units.at(rank / 10)),
        fmt::format("2^{}", rank)}) {
    if (width_of(label) <= width) return label;
  }
  return fmt::format("^{}", rank);
}

void draw_board(Canvas& canvas, Point corner, const BoardLayout& layout, const Board& board,
                const std::optional<BoardMotion>& motion, Instant now) {
  Painter painter{canvas, corner, layout};
  painter.table();
  if (!motion || !motion->running(now)) return draw_settled(painter, board, nullptr);
  const double progress = std::chrono::duration<double>{now - motion->began} / slide_time;
  if (motion->direction && progress < 1) return draw_sliding(painter, *motion, progress);
  draw_settled(painter, board, &*motion);
}

}  // namespace tilebout::console
