#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "client/console/style.hpp"
#include "client/core/columns.hpp"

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
    // The right half of a wide letter, which is in the glyph before.
    static constexpr char32_t covered = 0;

    char32_t letter = U' ';
    Style style;
    std::array<char32_t, 4> marks{};  // What combines with the letter, and then zeros.
  };

  Canvas(Size size, Abilities abilities);

  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }
  [[nodiscard]] Abilities abilities() const { return abilities_; }
  [[nodiscard]] const Glyph& at(Point point) const { return glyphs_[index_of(point)]; }

  // For a letter that is one column wide.
  void put(Point point, char32_t letter, Style style);
  void fill(Point corner, Size size, char32_t letter, Style style);

  // Text is UTF-8. A control character shows as '?', as does what the terminal cannot show.
  void write(Point point, std::string_view text, Style style = {});
  void write_centred(int y, std::string_view text, Style style = {});

  // Breaks at spaces, and returns the row after the last.
  int write_wrapped(int y, std::string_view text, Style style = {});

  // As UTF-8, without styles or trailing spaces.
  [[nodiscard]] std::string to_text() const;

 private:
  [[nodiscard]] bool holds(Point point) const;
  void place(Point point, const Glyph& glyph);
  void write_letter(Point point, const Glyph& glyph, int columns);

  [[nodiscard]] std::size_t index_of(Point point) const { return point.y * size_.width + point.x; }

  Size size_;
  Abilities abilities_;
  std::vector<Glyph> glyphs_;
};

// In columns, as `write` shows it.
[[nodiscard]] int width_of(std::string_view text);

using client::fitted;

}  // namespace tilebout::console
