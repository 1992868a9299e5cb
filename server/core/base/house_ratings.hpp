#pragma once

#include <cstdint>

#include "server/core/base/account.hpp"

// The house levels on the bots' ladder. Their ratings never change, so they are what makes a bot's
// rating mean the same on every server. docs/house.md works them out from the arena's figures.
namespace tilebout::server::house_ratings {

// `level` is that of a house strategy.
[[nodiscard]] glicko::Skill skill_of(std::uint32_t level, Mode mode);

// With its rating.
[[nodiscard]] v1::Player describe(std::uint32_t level, Mode mode);

// Of two that are equally near, the lower.
[[nodiscard]] std::uint32_t level_nearest_to(double rating, Mode mode);

}  // namespace tilebout::server::house_ratings
