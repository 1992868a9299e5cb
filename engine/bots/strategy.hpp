#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/direction.hpp"
#include "engine/position.hpp"

namespace tilebout::bots {

class Network;

// From weakest to strongest. The values are the house levels.
enum class Strategy : std::uint8_t {
  random = 1,
  greedy,      // Takes the most points.
  steady,      // Judges the board after each slide.
  searching,   // Looks one spawn ahead.
  expectimax,  // Looks as far ahead as a fixed amount of work allows.
  master,      // The same with a trained network, where one ships for the game.
};

inline constexpr std::array all_strategies{Strategy::random,     Strategy::greedy,
                                           Strategy::steady,     Strategy::searching,
                                           Strategy::expectimax, Strategy::master};

[[nodiscard]] std::string_view name_of(Strategy strategy);
[[nodiscard]] std::optional<Strategy> strategy_named(std::string_view name);
[[nodiscard]] std::optional<Strategy> house_strategy(std::uint32_t level);

// A move that changes the board, or nothing when `seat` has none. `luck` breaks ties, so the same
// arguments always give the same move. `network` takes the place of level 5's heuristic.
[[nodiscard]] std::optional<Direction> choose(Strategy strategy, const Position& position,
                                              Seat seat, std::uint64_t luck,
                                              const Network* network = nullptr);

}  // namespace tilebout::bots
