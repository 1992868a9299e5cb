#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "engine/direction.hpp"
#include "engine/spawn.hpp"

namespace tilebout {

// A 4 x 4 Board in one vector register, a byte a cell, for code that makes millions of moves. It
// has Board's whole range of tiles, and stones. Not public.
//
// It is written in the compiler's vector types and needs only shifts, compares and adds. So it is
// SSE2 on any x86-64, NEON on Arm and plain integers elsewhere, with nothing to choose at run time.
class Grid4 {
 public:
  static constexpr int cells = 16;

  struct Slide;

  Grid4() = default;

  static bool fits(const Board& board) { return board.height() == 4 && board.width() == 4; }

  explicit Grid4(const Board& board) {
    TILEBOUT_CHECK(fits(board));
    std::memcpy(&bytes_, board.cells().data(), cells);
  }

  // With a board of up to 4 x 4 in its top left.
  static Grid4 holding(const Board& board) {
    TILEBOUT_CHECK(board.height() <= 4 && board.width() <= 4);
    Grid4 grid;
    for (int cell = 0; cell < board.cell_count(); ++cell) {
      grid = grid.with(4 * (cell / board.width()) + cell % board.width(), board[cell]);
    }
    return grid;
  }

  [[nodiscard]] Board board() const {
    return Board{}.edited([&](std::span<Cell> all) {
      for (int cell = 0; cell < cells; ++cell) all[cell] = (*this)[cell];
    });
  }

  [[nodiscard]] Cell operator[](int cell) const { return std::bit_cast<Cell>(bytes_[cell]); }

  // The cell must be empty.
  [[nodiscard]] Grid4 with(int cell, Cell content) const {
    return Grid4{bytes_ | (where(numbers() == static_cast<std::uint8_t>(cell)) &
                           std::bit_cast<std::uint8_t>(content))};
  }

  // As `classic_spawn` would have it. There must be an empty cell.
  [[nodiscard]] Grid4 spawned(Draw draw) const {
    const Bytes empty = where(bytes_ == 0);
    // How many empty cells there are up to each, within its row and then with the rows above.
    Bytes count = -empty;
    count += pushed<Direction::right>(count);
    count += pushed<Direction::right, 2>(count);
    const Bytes in_row = spread<Direction::left>(as<Bytes>(as<Rows>(count) & 0xff000000));
    Bytes above = pushed<Direction::down>(in_row);
    above += pushed<Direction::down>(above);
    above += pushed<Direction::down, 2>(above);
    count += above;
    const std::uint64_t in_all = as<Rows>(count)[3] >> 24;
    const auto picked = static_cast<std::uint8_t>(1 + (draw.a * in_all >> 32));
    const std::uint8_t tile = std::uint64_t{draw.b} * 10 >> 32 == 0 ? 2 : 1;
    return Grid4{bytes_ | (where(count == picked) & empty & tile)};
  }

  template <Direction Way>
  [[nodiscard]] Slide slide() const;
  [[nodiscard]] Slide slide(Direction direction) const;

  // Calls `visit(direction, slide)` for each slide that changes the grid. A smaller board fills the
  // top left, and its `merged` tiles are not in their places.
  template <int Height = 4, int Width = 4, class Visit>
  void for_each_slide(Visit visit) const;

  [[nodiscard]] bool is_locked() const {
    const Bytes empty = where(bytes_ == 0);
    if (any(empty)) return !any(bytes_);
    return !any(merges<Direction::left>(bytes_) | merges<Direction::up>(bytes_));
  }

  // Of all the tiles.
  [[nodiscard]] Score sum() const {
    // Floats make a power of two by a shift, which SSE2 cannot do for integers.
    using Floats [[gnu::vector_size(16)]] = float;
    const Bytes ranks = bytes_ & ~where(bytes_ == stone);
    if (any(where(as<Signed>(ranks) > 20))) [[unlikely]] {
      Score total = 0;
      for (int cell = 0; cell < cells; ++cell) total += Grid4{ranks}[cell].value();
      return total;
    }
    const auto exponents = as<Rows>((ranks + 127) & ~where(ranks == 0));
    const auto powers = [](Rows lowest_byte) { return as<Floats>(lowest_byte << 24 >> 1); };
    Floats total = (powers(exponents) + powers(exponents >> 8)) +
                   (powers(exponents >> 16) + powers(exponents >> 24));
    total += __builtin_shufflevector(total, total, 2, 3, 0, 1);
    return static_cast<std::int64_t>(total[0] + total[1]);
  }

  // A bit for each empty cell.
  [[nodiscard]] unsigned empty_cells() const { return bits_of(where(bytes_ == 0)); }

  // A bit for each tile of this rank or more.
  [[nodiscard]] unsigned cells_from_rank(int rank) const {
    return bits_of(where(as<Signed>(bytes_) >= static_cast<std::int8_t>(rank)));
  }

  // Without the stones that are beside a tile of this rank or more in `tiles`.
  [[nodiscard]] Grid4 crushed_by(Grid4 tiles, int rank) const {
    const Bytes large = where(as<Signed>(tiles.bytes_) >= static_cast<std::int8_t>(rank));
    const Bytes beside = pushed<Direction::left>(large) | pushed<Direction::right>(large) |
                         pushed<Direction::up>(large) | pushed<Direction::down>(large);
    return Grid4{bytes_ & ~(beside & where(bytes_ == stone))};
  }

  // Four bits a cell, the first cell lowest, to index tables. A stone is 15, and a rank above
  // `highest` counts as that.
  [[nodiscard]] std::uint64_t nibbles(std::uint8_t highest = 15) const {
    const Bytes capped = bytes_ > highest ? Bytes{} + highest : bytes_;
    const auto pairs = as<Pairs>((capped | where(bytes_ == stone)) & 15);
    return as<std::uint64_t>(__builtin_convertvector((pairs | pairs >> 4) & 0xff, HalfBytes));
  }

  friend bool operator==(Grid4 a, Grid4 b) { return !any(a.bytes_ ^ b.bytes_); }

 private:
  static_assert(std::endian::native == std::endian::little, "a row's first cell is its low byte");

  using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
  using Signed [[gnu::vector_size(16)]] = std::int8_t;
  using Pairs [[gnu::vector_size(16)]] = std::uint16_t;
  using Rows [[gnu::vector_size(16)]] = std::uint32_t;
  using Halves [[gnu::vector_size(16)]] = std::uint64_t;
  using HalfBytes [[gnu::vector_size(8)]] = std::uint8_t;

  static constexpr auto stone = std::bit_cast<std::uint8_t>(Cell::stone());

  explicit Grid4(Bytes bytes) : bytes_(bytes) {}

  template <class To, class From>
  static To as(From from) {
    return std::bit_cast<To>(from);
  }

  static Bytes numbers() { return Bytes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}; }

  // A comparison as a mask: all ones where it holds.
  template <class Comparison>
  static Bytes where(Comparison holds) {
    return as<Bytes>(holds);
  }

  static bool any(Bytes bytes) { return (as<Halves>(bytes)[0] | as<Halves>(bytes)[1]) != 0; }

  static unsigned bits_of(Bytes mask) {
    constexpr std::uint64_t gather = 0x0102040810204080;
    const auto ones = as<Halves>(mask & 1);
    return static_cast<unsigned>(ones[0] * gather >> 56 | (ones[1] * gather >> 56) << 8);
  }

  static constexpr Direction opposite(Direction way) {
    return static_cast<Direction>(static_cast<int>(way) ^ 1);
  }

  // Everything moved by `Steps` cells, and what passes the wall is gone.
  template <Direction Way, int Steps = 1>
  static Bytes pushed(Bytes bytes) {
    const auto rows = as<Rows>(bytes);
    if constexpr (Way == Direction::left) return as<Bytes>(rows >> 8 * Steps);
    if constexpr (Way == Direction::right) return as<Bytes>(rows << 8 * Steps);
    if constexpr (Way == Direction::up) {
      return as<Bytes>(
          __builtin_shufflevector(rows, Rows{}, Steps, Steps + 1, Steps + 2, Steps + 3));
    }
    return as<Bytes>(
        __builtin_shufflevector(Rows{}, rows, 4 - Steps, 5 - Steps, 6 - Steps, 7 - Steps));
  }

  // Each cell copied to all that lie that way from it.
  template <Direction Way>
  static Bytes spread(Bytes bytes) {
    bytes |= pushed<Way>(bytes);
    return bytes | pushed<Way, 2>(bytes);
  }

  // Each line moves up by one cell where `behind_gap` is set.
  template <Direction Way>
  static Bytes closed_up(Bytes bytes, Bytes behind_gap) {
    return (bytes & ~behind_gap) | (pushed<Way>(bytes) & behind_gap);
  }

  // Where a tile has its like just behind it.
  template <Direction Way>
  static Bytes merges(Bytes bytes) {
    return where(bytes == pushed<Way>(bytes)) & where(as<Signed>(bytes) > 0);
  }

  Bytes bytes_{};
};

struct Grid4::Slide {
  Grid4 grid;
  Grid4 merged;  // Only the tiles that this slide made.

  [[nodiscard]] Score gained() const { return merged.sum(); }
};

// All four lines at once. Gaps are closed from the far end of a line, so that no step moves the
// gaps that the later ones are for.
template <Direction Way>
[[gnu::always_inline]] inline Grid4::Slide Grid4::slide() const {
  constexpr Direction back = opposite(Way);
  const Bytes all = ~Bytes{};
  const Bytes first = ~pushed<back>(all);
  const Bytes gaps = where(bytes_ == 0);
  Bytes packed = closed_up<Way>(bytes_, spread<back>(gaps & pushed<back, 2>(first)));
  packed = closed_up<Way>(packed, spread<back>(gaps & pushed<back>(first)));
  packed = closed_up<Way>(packed, spread<back>(gaps & first));

  // A tile that the one before it has taken takes no other.
  const Bytes alike = merges<Way>(packed);
  const Bytes taking = alike & ~pushed<back>(alike & ~pushed<back>(alike));
  const Bytes taken = pushed<back>(taking);
  const Bytes grown = (packed - taking) & ~taken;
  const Bytes behind_gap = spread<back>(taken);
  return {Grid4{closed_up<Way>(grown, behind_gap)},
          Grid4{closed_up<Way>(grown & taking, behind_gap)}};
}

[[gnu::always_inline]] inline Grid4::Slide Grid4::slide(Direction direction) const {
  switch (direction) {
    case Direction::left: return slide<Direction::left>();
    case Direction::right: return slide<Direction::right>();
    case Direction::up: return slide<Direction::up>();
    case Direction::down: break;
  }
  return slide<Direction::down>();
}

template <int Height, int Width, class Visit>
[[gnu::always_inline]] inline void Grid4::for_each_slide(Visit visit) const {
  std::array slides{slide<Direction::left>(), slide<Direction::right>(), slide<Direction::up>(),
                    slide<Direction::down>()};
  slides[1].grid.bytes_ = pushed<Direction::left, 4 - Width>(slides[1].grid.bytes_);
  slides[3].grid.bytes_ = pushed<Direction::up, 4 - Height>(slides[3].grid.bytes_);
  for (std::size_t i = 0; i < slides.size(); ++i) {
    if (slides[i].grid != *this) visit(all_directions[i], slides[i]);
  }
}

}  // namespace tilebout
