#pragma once

#include <array>
#include <cstdint>

namespace tilebout {

enum class Seat : std::uint8_t { first, second };

inline constexpr std::array both_seats{Seat::first, Seat::second};

// 0 or 1, as the rules and the protocol count.
[[nodiscard]] constexpr int index_of(Seat seat) { return static_cast<int>(seat); }

[[nodiscard]] constexpr Seat other(Seat seat) {
  return seat == Seat::first ? Seat::second : Seat::first;
}

template <class T>
struct BySeat {
  T first{};
  T second{};

  constexpr T& operator[](Seat seat) { return seat == Seat::first ? first : second; }
  constexpr const T& operator[](Seat seat) const { return seat == Seat::first ? first : second; }

  friend bool operator==(const BySeat&, const BySeat&) = default;
};

}  // namespace tilebout
