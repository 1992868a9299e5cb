#include "server/core/base/house_ratings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/bots/strategy.hpp"
#include "proto/convert.hpp"

namespace tilebout::server::house_ratings {
namespace {

using ByLevel = std::array<double, bots::all_strategies.size()>;

const ByLevel& ratings_in(Mode mode) {
  static constexpr std::array<ByLevel, all_modes.size()> by_mode{{
      {850, 1100, 1500, 2010, 2360, 2640},  // Race.
      {450, 700, 1500, 1800, 2600, 3400},   // Battle.
      {100, 700, 1500, 1710, 1860, 2020},   // Duel.
  }};
  return by_mode.at(static_cast<std::size_t>(mode));
}

}  // namespace

glicko::Skill skill_of(std::uint32_t level, Mode mode) {
  return {.value = ratings_in(mode).at(level - 1), .deviation = 0};
}

v1::Player describe(std::uint32_t level, Mode mode) {
  v1::Player player = wire::house_player(level);
  player.mutable_rating()->set_mode(wire::to_wire(mode));
  player.mutable_rating()->set_value(skill_of(level, mode).value);
  return player;
}

std::uint32_t level_nearest_to(double rating, Mode mode) {
  const ByLevel& ratings = ratings_in(mode);
  const auto* nearest =
      std::ranges::min_element(ratings, {}, [&](double level) { return std::abs(level - rating); });
  return static_cast<std::uint32_t>(nearest - ratings.begin()) + 1;
}

}  // namespace tilebout::server::house_ratings
