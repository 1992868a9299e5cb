#pragma once

#include <cstdint>

#include "engine/spawn.hpp"

namespace tilebout {

// Quick, seeded randomness (SplitMix64), the same on every platform. For bots and training, and
// never for a match: anyone who sees a roll can tell the next. Not public.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t roll() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  Draw draw() {
    const std::uint64_t bits = roll();
    return {static_cast<std::uint32_t>(bits >> 32), static_cast<std::uint32_t>(bits)};
  }

 private:
  std::uint64_t state_;
};

}  // namespace tilebout
