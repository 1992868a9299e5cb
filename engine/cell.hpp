#pragma once

#include <bit>
#include <cstdint>
#include <optional>

namespace tilebout {

using Score = std::uint64_t;

// What one square holds, in a byte: nothing (which is 0), a stone, or a tile as its power of two.
class Cell {
 public:
  constexpr Cell() = default;

  static constexpr Cell stone() { return Cell{stone_code}; }
  static constexpr Cell two() { return Cell{1}; }
  static constexpr Cell four() { return Cell{2}; }

  // 0 is empty, -1 a stone and a power of two from 2 up a tile. Nothing else is a cell.
  static constexpr std::optional<Cell> from_value(std::int64_t value) {
    if (value == 0) return Cell{};
    if (value == -1) return stone();
    const auto bits = static_cast<std::uint64_t>(value);
    if (value < 2 || !std::has_single_bit(bits)) return std::nullopt;
    return Cell{static_cast<std::uint8_t>(std::countr_zero(bits))};
  }

  [[nodiscard]] constexpr bool is_empty() const { return code_ == 0; }
  [[nodiscard]] constexpr bool is_stone() const { return code_ == stone_code; }
  [[nodiscard]] constexpr bool is_tile() const { return !is_empty() && !is_stone(); }
  [[nodiscard]] constexpr bool merges_with(Cell other) const { return is_tile() && *this == other; }

  // 1 for a 2, 11 for a 2048, and 0 for what is no tile.
  [[nodiscard]] constexpr int rank() const { return is_stone() ? 0 : code_; }

  [[nodiscard]] constexpr std::int64_t value() const {
    if (is_tile()) return std::int64_t{1} << code_;
    return is_stone() ? -1 : 0;
  }

  // Only for a tile.
  [[nodiscard]] constexpr Cell doubled() const {
    return Cell{static_cast<std::uint8_t>(code_ + 1)};
  }

  friend constexpr bool operator==(Cell, Cell) = default;

 private:
  static constexpr std::uint8_t stone_code = 0xff;

  constexpr explicit Cell(std::uint8_t code) : code_(code) {}

  std::uint8_t code_ = 0;
};

}  // namespace tilebout
