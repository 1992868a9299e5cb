#include "client/console/screen.hpp"

#include <algorithm>
#include <array>

namespace tilebout::console {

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
