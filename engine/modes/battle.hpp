#pragma once

#include "engine/slide.hpp"

// What a slide does in a battle, for the referee and for bots. Not public.
namespace tilebout::battle {

inline constexpr int smallest_crushing_rank = 3;  // An 8.
inline constexpr int smallest_throwing_rank = 5;  // A 32.

// The board without the stones that the slide's merges crush.
[[nodiscard]] Board crushed(const Slide& slide);

// How many stones the slide throws in version 1: one for each large tile that it makes.
[[nodiscard]] int throws_of(const Slide& slide);

// And in version 2, if the mover is loaded. A 32 adds two stones to the volley, and each larger
// tile one more, up to the heaviest.
inline constexpr int heaviest_throwing_rank = 9;  // A 512.
[[nodiscard]] int volley_of(const Slide& slide);

}  // namespace tilebout::battle
