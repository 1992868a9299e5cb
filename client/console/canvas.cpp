#include "client/console/canvas.hpp"

#include <algorithm>

#include "client/core/columns.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

char32_t in_ascii(char32_t letter) {
  constexpr std::u32string_view drawn = U"─│╭╮╰╯━┃┏┓┗┛·▒";
  constexpr std::u32string_view typed = U"-|++++=|++++.#";
  const std::size_t found = drawn.find(letter);
  return found == std::u32string_view::npos ? U' ' : typed[found];
}

std::string shown(std::string_view text) { return wire::printable(text, text.size()); }

}  // namespace

Canvas::Canvas(Size size, Abilities abilities)
    : size_(size), abilities_(abilities), glyphs_(index_of({0, size.height})) {}

void Canvas::put(Point point, char32_t letter, Style style) {
  place(point, {letter > U'~' && !abilities_.unicode ? in_ascii(letter) : letter, style});
}

void Canvas::fill(Point corner, Size size, char32_t letter, Style style) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) put({corner.x + x, corner.y + y}, letter, style);
  }
}

void Canvas::write(Point point, std::string_view text, Style style) {
  const std::u32string letters = wire::code_points(shown(text));
  for (std::size_t i = 0; i < letters.size();) {
    const std::optional<int> columns = client::columns_of(letters[i]);
    Glyph glyph{columns ? letters[i] : U'?', style};
    for (std::size_t mark = 0; ++i < letters.size() && client::columns_of(letters[i]) == 0;
         ++mark) {
      if (mark < glyph.marks.size()) glyph.marks.at(mark) = letters[i];
    }
    write_letter(point, glyph, columns.value_or(1));
    point.x += columns.value_or(1);
  }
}

void Canvas::write_centred(int y, std::string_view text, Style style) {
  write({std::max((width() - width_of(text)) / 2, 0), y}, text, style);
}

int Canvas::write_wrapped(int y, std::string_view text, Style style) {
  constexpr int widest_letter = 2;
  for (std::string rest = shown(text);;) {
    const std::size_t room = fitted(rest, std::max(width(), widest_letter)).size();
    const std::size_t space = room < rest.size() ? rest.rfind(' ', room) : std::string::npos;
    const bool breaks = space != std::string::npos;
    write_centred(y++, rest.substr(0, breaks ? space : room), style);
    if (room == rest.size()) return y;
    rest.erase(0, breaks ? space + 1 : room);
  }
}

std::string Canvas::to_text() const {
  std::string text;
  for (int y = 0; y < height(); ++y) {
    for (int x = 0; x < width(); ++x) {
      const Glyph& glyph = at({x, y});
      if (glyph.letter != Glyph::covered) wire::append_utf8(glyph.letter, text);
      for (const char32_t mark : glyph.marks) {
        if (mark != 0) wire::append_utf8(mark, text);
      }
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

bool Canvas::holds(Point point) const {
  return point.x >= 0 && point.y >= 0 && point.x < width() && point.y < height();
}

// Writing over half of a wide letter blanks the other half.
void Canvas::place(Point point, const Glyph& glyph) {
  if (!holds(point)) return;
  const Point right{point.x + 1, point.y};
  if (holds(right) && at(right).letter == Glyph::covered) {
    glyphs_[index_of(right)] = {U' ', at(right).style};
  }
  if (at(point).letter == Glyph::covered) glyphs_[index_of(point) - 1] = {U' ', at(point).style};
  glyphs_[index_of(point)] = glyph;
}

// A letter takes the same room whether or not it can be shown, so no layout depends on the locale.
void Canvas::write_letter(Point point, const Glyph& glyph, int columns) {
  if (columns == 0) return;
  const Point last{point.x + columns - 1, point.y};
  if (!holds(point) || !holds(last)) return fill(point, {columns, 1}, U' ', glyph.style);
  if (!abilities_.unicode) {
    return fill(point, {columns, 1}, glyph.letter > U'~' ? U'?' : glyph.letter, glyph.style);
  }
  if (columns > 1) place(last, {U' ', glyph.style});
  place(point, glyph);
  if (columns > 1) glyphs_[index_of(last)].letter = Glyph::covered;
}

int width_of(std::string_view text) { return client::columns_of(shown(text)); }

}  // namespace tilebout::console
