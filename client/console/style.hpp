#pragma once

#include <cstdint>

namespace tilebout::console {

// One colour for terminals with 256 and one for those with 8. -1 is the terminal's own.
struct Colour {
  std::int16_t of_256 = -1;
  std::int16_t of_8 = -1;

  friend bool operator==(Colour, Colour) = default;
};

// Nothing may be told by colour alone: with NO_COLOR only the last three remain.
struct Style {
  Colour ink;
  Colour paper;
  bool bold = false;
  bool dim = false;
  bool reverse = false;

  friend bool operator==(const Style&, const Style&) = default;
};

// These read well on a light terminal and on a dark one.
namespace styles {

inline constexpr Style plain{};
inline constexpr Style strong{.bold = true};
inline constexpr Style quiet{.dim = true};
inline constexpr Style accent{.ink = {37, 6}, .bold = true};
inline constexpr Style good{.ink = {35, 2}, .bold = true};
inline constexpr Style bad{.ink = {203, 1}, .bold = true};
inline constexpr Style banner{.ink = {37, 6}, .bold = true, .reverse = true};
inline constexpr Style alarm{.ink = {203, 1}, .bold = true, .reverse = true};
inline constexpr Style triumph{.ink = {35, 2}, .bold = true, .reverse = true};

}  // namespace styles
}  // namespace tilebout::console
