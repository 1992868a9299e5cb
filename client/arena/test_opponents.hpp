#pragma once

#include <optional>
#include <string_view>

#include "client/bot/bot.hpp"

namespace tilebout::arena {

// Ways to play without thinking, which good rules should not reward: "masher", "waiting-masher",
// "burst-masher", "instant-masher" and "staller". Nothing for any other name.
[[nodiscard]] std::optional<client::Recipe> test_opponent_named(std::string_view name);

}  // namespace tilebout::arena
