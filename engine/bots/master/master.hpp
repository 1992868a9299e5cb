#pragma once

#include "engine/bots/strategy.hpp"

// Not public.
namespace tilebout::bots {

inline constexpr int most_effort = 100;

// As `choose` for level 6, with `effort` times its usual work.
[[nodiscard]] std::optional<Direction> choose_with_effort(const Position& position, Seat seat,
                                                          std::uint64_t luck, int effort);

}  // namespace tilebout::bots
