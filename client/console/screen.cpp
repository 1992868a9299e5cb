#include "client/console/screen.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace tilebout::console {

std::optional<Key> key_of_letter(char32_t letter) {
  constexpr std::string_view latin = "qwertyuiopasdfghjklzxcvbnm";
  // Russian, Ukrainian and Greek, whose first key has no letter.
  constexpr std::array<std::u32string_view, 7> layouts{
      U"QWERTYUIOPASDFGHJKLZXCVBNM", U"йцукенгшщзфывапролдячсмить", U"ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ",
      U"йцукенгшщзфівапролдячсмить", U"ЙЦУКЕНГШЩЗФІВАПРОЛДЯЧСМИТЬ", U"qςερτυθιοπασδφγηξκλζχψωβνμ",
      U"QWΕΡΤΥΘΙΟΠΑΣΔΦΓΗΞΚΛΖΧΨΩΒΝΜ"};
  for (const std::u32string_view layout : layouts) {
    if (const std::size_t place = layout.find(letter); place != std::u32string_view::npos) {
      return key(latin[place]);
    }
  }
  if (letter < U' ' || letter > U'~') return std::nullopt;
  return key(static_cast<char>(letter));
}

std::optional<Direction> direction_of(Key pressed) {
  // In the order of `all_directions`.
  static constexpr std::array<std::array<Key, 3>, 4> keys{{{Key::left, key('a'), key('h')},
                                                           {Key::right, key('d'), key('l')},
                                                           {Key::up, key('w'), key('k')},
                                                           {Key::down, key('s'), key('j')}}};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (std::ranges::count(keys.at(i), pressed) > 0) return all_directions.at(i);
  }
  return std::nullopt;
}

}  // namespace tilebout::console
