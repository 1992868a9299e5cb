#pragma once

#include <bit>
#include <cstdint>

// The symmetries of a 4 x 4 board, on what `Grid4::nibbles` gives. Not public.
namespace tilebout::bots {

// Swaps the bits under `mask` with those that are `distance` higher.
constexpr std::uint64_t swapped(std::uint64_t bits, std::uint64_t mask, int distance) {
  const std::uint64_t different = (bits ^ bits >> distance) & mask;
  return bits ^ different ^ different << distance;
}

constexpr std::uint64_t mirrored(std::uint64_t nibbles) {
  return swapped(swapped(nibbles, 0x0f0f0f0f0f0f0f0f, 4), 0x00ff00ff00ff00ff, 8);
}

constexpr std::uint64_t transposed(std::uint64_t nibbles) {
  return swapped(swapped(nibbles, 0x0000f0f00000f0f0, 12), 0x00000000ff00ff00, 24);
}

constexpr std::uint64_t upside_down(std::uint64_t nibbles) {
  return swapped(std::rotl(nibbles, 32), 0x0000ffff0000ffff, 16);
}

}  // namespace tilebout::bots
