#pragma once

#include <functional>
#include <optional>

#include "engine/bots/strategy.hpp"

namespace tilebout::server {

// One decision of a house bot.
struct HouseQuestion {
  bots::Strategy strategy;
  Position position;
  Seat seat;
  std::function<void(std::optional<Direction>)> answer;

  // The level must then be as strong as its rating says, and not as the operator's network is.
  bool rated = false;
};

}  // namespace tilebout::server
