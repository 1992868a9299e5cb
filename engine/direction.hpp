#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace tilebout {

enum class Direction : std::uint8_t { left, right, up, down };

inline constexpr std::array all_directions{Direction::left, Direction::right, Direction::up,
                                           Direction::down};

[[nodiscard]] std::string_view name_of(Direction direction);

// Reads a name in any letter case.
[[nodiscard]] std::optional<Direction> direction_named(std::string_view name);

}  // namespace tilebout
