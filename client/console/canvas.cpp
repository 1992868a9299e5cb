#include "client/console/canvas.hpp"

#include <algorithm>

#include "proto/text.hpp"

namespace tilebout::console {
namespace {

char32_t in_ascii(char32_t letter) {
  constexpr std::u32string_view drawn = U"─│╭╮╰╯━┃┏┓┗┛·▒◆◇";
  constexpr std::u32string_view typed = U"-|++++=|++++.##o";
  const std::size_t found = drawn.find(letter);
  return found == std::u32string_view::npos ? U' ' : typed[found];
}

}  // namespace

Canvas::Canvas(Size size, Abilities abilities)
    : size_(size), abilities_(abilities), glyphs_(index_of({0, size.height})) {}

void Canvas::put(Point point, char32_t letter, Style style) {
  if (point.x < 0 || point.y < 0 || point.x >= width() || point.y >= height()) return;
  glyphs_[index_of(point)] = {letter > U'~' && !abilities_.unicode ? in_ascii(letter) : letter,
                              style};
}

void Canvas::fill(Point corner, Size size, char32_t letter, Style style) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) put({corner.x + x, corner.y + y}, letter, style);
  }
}

void Canvas::write(Point point, std::string_view text, Style style) {
  for (const char letter : wire::printable(text, text.size())) {
    put({point.x++, point.y}, static_cast<char32_t>(letter), style);
  }
}

void Canvas::write_centred(int y, std::string_view text, Style style) {
  write({std::max((width() - width_of(text)) / 2, 0), y}, text, style);
}

int Canvas::write_wrapped(int y, std::string_view text, Style style) {
  const auto room = static_cast<std::size_t>(std::max(width(), 1));
  while (text.size() > room) {
    const std::size_t space = text.rfind(' ', room);
    const bool breaks = space != std::string_view::npos;
    write_centred(y++, text.substr(0, breaks ? space : room), style);
    text.remove_prefix(breaks ? space + 1 : room);
  }
  write_centred(y, text, style);
  return y + 1;
}

std::string Canvas::to_text() const {
  std::string text;
  for (int y = 0; y < height(); ++y) {
    for (int x = 0; x < width(); ++x) wire::append_utf8(at({x, y}).letter, text);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace tilebout::console
