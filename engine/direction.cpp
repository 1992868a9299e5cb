#include "engine/direction.hpp"

#include <algorithm>

namespace tilebout {

std::string_view name_of(Direction direction) {
  static constexpr std::array<std::string_view, 4> names{"left", "right", "up", "down"};
  return names.at(static_cast<std::size_t>(direction));
}

std::optional<Direction> direction_named(std::string_view name) {
  const auto same_letter = [](char given, char lower) {
    return given == lower || given == lower - 'a' + 'A';
  };
  for (const Direction direction : all_directions) {
    if (std::ranges::equal(name, name_of(direction), same_letter)) return direction;
  }
  return std::nullopt;
}

}  // namespace tilebout
