#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/seat.hpp"
#include "engine/spawn.hpp"

namespace tilebout {

inline constexpr std::size_t seed_bytes = 32;
inline constexpr std::size_t max_entropy_bytes = 32;

// Bytes in, 32 bytes out.
[[nodiscard]] std::string sha256(std::string_view bytes);

// Every random draw of a match, fixed by the server's seed and both players' entropy.
class Chance {
 public:
  Chance(std::string_view seed, const BySeat<std::string>& entropy);

  [[nodiscard]] Draw draw(std::uint8_t stream, std::uint32_t n) const;

  [[nodiscard]] std::string_view key() const { return {key_.data(), key_.size()}; }

 private:
  std::array<char, 32> key_{};
};

}  // namespace tilebout
