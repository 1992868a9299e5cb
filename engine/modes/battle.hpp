#pragma once

#include "engine/slide.hpp"

// What a slide does in a battle, for the referee and for bots. Not public.
namespace tilebout::battle {

inline constexpr int smallest_crushing_rank = 3;  // An 8.
inline constexpr int smallest_throwing_rank = 5;  // A 32.

// The board without the stones that the slide's merges crush.
[[nodiscard]] Board crushed(const Slide& slide);

[[nodiscard]] int throws_of(const Slide& slide);

}  // namespace tilebout::battle
