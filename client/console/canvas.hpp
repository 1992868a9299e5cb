#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/console/style.hpp"

namespace tilebout::console {

struct Point {
  int x = 0;
  int y = 0;
};

struct Size {
  int width = 0;
  int height = 0;
};

// What the terminal can show.
struct Abilities {
  int colours = 0;  // 0, 8 or 256.
  bool unicode = false;
};

// A grid of characters that screens draw on, so that they need no terminal. Whatever falls outside
// is cut off.
class Canvas {
 public:
  struct Glyph {
    char32_t letter = U' ';
    Style style;
  };

  Canvas(Size size, Abilities abilities);

  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }
  [[nodiscard]] Abilities abilities() const { return abilities_; }
  [[nodiscard]] const Glyph& at(Point point) const { return glyphs_[index_of(point)]; }

  void put(Point point, char32_t letter, Style style);
  void fill(Point corner, Size size, char32_t letter, Style style);

  // Text is ASCII. Any other byte, and any control character, shows as '?'.
  void write(Point point, std::string_view text, Style style = {});
  void write_centred(int y, std::string_view text, Style style = {});

  // Breaks at spaces, and returns the row after the last.
  int write_wrapped(int y, std::string_view text, Style style = {});

  // As UTF-8, without styles or trailing spaces.
  [[nodiscard]] std::string to_text() const;

 private:
  [[nodiscard]] std::size_t index_of(Point point) const { return point.y * size_.width + point.x; }

  Size size_;
  Abilities abilities_;
  std::vector<Glyph> glyphs_;
};

[[nodiscard]] inline int width_of(std::string_view text) { return static_cast<int>(text.size()); }

}  // namespace tilebout::console
