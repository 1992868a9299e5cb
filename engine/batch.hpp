#pragma once

#include <cstdint>
#include <span>

#include "engine/board.hpp"
#include "engine/lanes/kernel.hpp"

// Many classic games at once, in the caller's flat arrays, for learning. Not public.
//
// A board is a byte a cell, which is 0 or the rank of a tile. A direction is a byte too, as
// Direction numbers them. Each function reads a board once and checks its own copy, so bytes that
// another thread changes meanwhile can spoil a result, but nothing else. The
// results are the same with every `kernel`.
namespace tilebout::batch {

// Even the largest board, full of such tiles, is within Board::max_sum.
inline constexpr int highest_rank = 50;

// Each span has an entry for each game: a board, four flags by direction, or one number.
struct Games {
  Board shape;  // Empty.
  std::span<std::uint8_t> boards;
  std::span<std::uint8_t> legal;
  std::span<std::uint64_t> dice;  // The state of the Dice that give its spawns.
};

// Starts a new game wherever `which` is not 0.
void start(const Games& games, std::span<const std::uint8_t> which);

// Slides and spawns on each board. A slide that changes nothing is no move, and gains 0. Stops and
// returns false at a byte that is no rank or no direction.
[[nodiscard]] bool step(const Games& games, std::span<const std::uint8_t> directions,
                        std::span<std::int64_t> gained, std::span<std::uint8_t> locked,
                        const lanes::Kernel& kernel = lanes::widest_kernel());

// All four slides of each board, with no spawn. Each result has four entries for each board.
// Stops and returns false at a byte that is no rank.
[[nodiscard]] bool slide_each_way(const Board& shape, std::span<const std::uint8_t> boards,
                                  std::span<std::uint8_t> slid, std::span<std::int64_t> gained,
                                  std::span<std::uint8_t> legal,
                                  const lanes::Kernel& kernel = lanes::widest_kernel());

}  // namespace tilebout::batch
