#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "engine/dice.hpp"
#include "engine/lanes/kernel.hpp"
#include "engine/odds.hpp"

namespace tilebout::lanes {

// A Kernel's functions, for one instruction set. `Set` has a register as `Bytes`, `Rows` and
// `Halves` of a board, and what the compiler's vector types lack:
//
//   from_lanes(get)      lane i is the 128 bits `get(i)`
//   shuffle(bytes, by)   within each lane; an index with its top bit set gives zero
//   sum_bytes(bytes)     of each half
//   multiply(a, b)       the low 32 bits of each half, to 64
//   bits_of(mask)        a bit for each byte
//
// `Set` must be local to its file, and the entry points are flattened. Otherwise the linker could
// give another file a copy of some function that only this processor can run.
template <class Set>
class Loops {
 public:
  [[gnu::flatten]] static std::size_t step(const Steps& steps, std::size_t first) {
    for (Block block;; first += block.size) {
      block.slide_all(steps, first);
      block.roll(steps.dice + first);
      block.spawn_all(steps.boards + first * cells);
      block.report(steps.gained + first, steps.legal + first * ways, steps.locked + first);
      if (block.size < Block::room) return first + block.size;
    }
  }

  [[gnu::flatten]] static std::size_t slide_each_way(const Slides& slides, std::size_t first) {
    const Slides local = slides;  // Or each byte that is written might have changed the pointers.
    for (; first < local.count; ++first) {
      const Bytes before = in_each_lane(load<Lane>(local.boards + first * cells));
      if (!are_small(before)) break;
      for (std::size_t way = 0; way < ways; way += lanes) {
        const Slid slid = slide(before, load<Bytes>(&turns[way]));
        const std::size_t result = first * ways + way;
        std::memcpy(local.slid + result * cells, &slid.boards, sizeof slid.boards);
        const std::uint64_t changed = bits_where(slid.boards != before);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          local.gained[result + lane] = static_cast<std::int64_t>(slid.gained[2 * lane]);
          local.legal[result + lane] =
              static_cast<std::uint8_t>((changed >> cells * lane & 0xffff) != 0);
        }
      }
    }
    return first;
  }

 private:
  using Lane [[gnu::vector_size(16)]] = std::uint8_t;
  using Bytes = typename Set::Bytes;
  using Rows = typename Set::Rows;
  using Halves = typename Set::Halves;

  static constexpr std::size_t cells = 16;
  static constexpr std::size_t ways = 4;
  static constexpr std::size_t lanes = sizeof(Bytes) / cells;
  static constexpr std::uint8_t none = 0x80;

  // By Direction, the reflection that makes it a slide to the left. Each undoes itself.
  static constexpr std::array<std::array<std::uint8_t, cells>, ways> turns{
      {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
       {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12},
       {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15},
       {15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0}}};

  struct Slid {
    Bytes boards;
    Halves gained;  // In both halves of each lane.
  };

  // A step is made in passes over many boards, since the processor can overlap the turns of a short
  // loop. The compiler vectorises the passes that go board by board.
  struct Block {
    static constexpr std::size_t room = 64;

    using CellBits = std::array<std::uint16_t, room>;  // For each board, a bit a cell.

    void slide_all(const Steps steps, std::size_t first) {
      const std::size_t most = std::min(room, steps.count - first);
      std::size_t at = 0;
      for (; at + lanes <= most; at += lanes) {
        const auto before = load<Bytes>(steps.boards + (first + at) * cells);
        std::uint32_t directions = 0;
        std::memcpy(&directions, steps.directions + first + at, lanes);
        if ((directions & 0xfcfcfcfc) != 0 || !are_small(before)) break;
        const Slid made = slide(before, Set::from_lanes([&](std::size_t lane) {
                                  return load<Lane>(&turns[directions >> 8 * lane & 3]);
                                }));
        slid[at / lanes] = made.boards;
        std::memcpy(&points[2 * at], &made.gained, sizeof made.gained);
        note(made.boards != before, changed, at);
      }
      size = at;
    }

    void roll(std::uint64_t* __restrict states) {
      for (std::size_t i = 0; i < size; ++i) {
        Dice dice{states[i]};
        const std::uint64_t moved = changed[i] != 0 ? ~std::uint64_t{} : 0;
        rolls[2 * i] = dice.roll();
        rolls[2 * i + 1] = moved;
        states[i] += (std::bit_cast<std::uint64_t>(dice) - states[i]) & moved;
      }
    }

    void spawn_all(std::uint8_t* __restrict boards) {
      const Lane next_row{4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, none, none, none, none};
      for (std::size_t at = 0; at < size; at += lanes) {
        const auto rolled = load<Halves>(&rolls[2 * at]);
        const Bytes moved = byte_for_all<8>(as<Bytes>(rolled));
        const Bytes after = slid[at / lanes] | (spawns(slid[at / lanes], rolled) & moved);
        std::memcpy(boards + at * cells, &after, sizeof after);
        note(after == 0, gaps, at);
        note(after == to_left(after), like_the_right, at);
        note(after == Set::shuffle(after, in_each_lane(next_row)), like_below, at);
      }
    }

    // A slide changes a board if some cell can take the tile behind it.
    void report(std::int64_t* __restrict gained, std::uint8_t* __restrict legal,
                std::uint8_t* __restrict locked) const {
      for (std::size_t i = 0; i < size; ++i) {
        const unsigned empty = gaps[i];
        const unsigned tiles = empty ^ 0xffff;
        const auto flag = [&](unsigned alike, unsigned into_gaps, unsigned cells_with_one_behind) {
          return static_cast<unsigned>((((tiles & alike) | into_gaps) & cells_with_one_behind) !=
                                       0);
        };
        const std::uint32_t flags = flag(like_the_right[i], empty & tiles >> 1, 0x7777) |
                                    flag(like_the_right[i], tiles & empty >> 1, 0x7777) << 8 |
                                    flag(like_below[i], empty & tiles >> 4, 0x0fff) << 16 |
                                    flag(like_below[i], tiles & empty >> 4, 0x0fff) << 24;
        std::memcpy(legal + i * ways, &flags, ways);
        locked[i] = static_cast<std::uint8_t>(flags == 0);
        gained[i] = points[2 * i];
      }
    }

    template <class Comparison>
    static void note(Comparison holds, CellBits& bits, std::size_t at) {
      const std::uint64_t all = bits_where(holds);
      std::memcpy(&bits[at], &all, lanes * sizeof bits[at]);
    }

    std::array<Bytes, room / lanes> slid;
    std::array<std::int64_t, 2 * room> points;
    std::array<std::uint64_t, 2 * room> rolls;  // After each, all ones if its board has moved.
    CellBits changed;
    CellBits gaps;
    CellBits like_the_right;
    CellBits like_below;
    std::size_t size = 0;
  };

  static Slid slide(Bytes boards, Bytes turn) {
    Bytes packed = Set::shuffle(boards, turn);
    for (int gap = 0; gap < 3; ++gap) packed = without_first(packed, as<Bytes>(packed == 0));

    // A tile that the one before it has taken takes no other.
    const auto alike = as<Bytes>((packed == to_left(packed)) & (packed != 0));
    const Bytes taking = alike & ~to_right(alike & ~to_right(alike));
    const Bytes taken = to_right(taking);
    const Bytes grown = (packed - taking) & ~taken;

    const Bytes low = in_each_lane(Lane{0, 2, 4, 8, 16, 32, 64, 128});
    const Bytes high = in_each_lane(Lane{0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128});
    const Halves gained = Set::sum_bytes(Set::shuffle(low, grown & taking)) +
                          (Set::sum_bytes(Set::shuffle(high, grown & taking)) << 8);
    return {Set::shuffle(without_first(grown, taken), turn), gained + swapped(gained)};
  }

  // Each board's new tile alone, as `classic_spawn` would have it from the roll in its low half.
  static Bytes spawns(Bytes boards, Halves rolls) {
    const auto empty = as<Bytes>(boards == 0);
    auto counts = as<Halves>(empty & 1);  // To become the number of empty cells up to each.
    for (const int bits : {8, 16, 32}) counts += counts << bits;
    const Lane carry{none, none, none, none, none, none, none, none, 7, 7, 7, 7, 7, 7, 7, 7};
    const Bytes count = as<Bytes>(counts) + Set::shuffle(as<Bytes>(counts), in_each_lane(carry));

    const Halves in_all = as<Halves>(byte_for_all<15>(count)) & 0xff;
    const Bytes picked = byte_for_all<4>(as<Bytes>(Set::multiply(rolls >> 32, in_all))) + 1;
    const Bytes lot = byte_for_all<4>(as<Bytes>(Set::multiply(rolls, Halves{} + spawns_per_four)));
    return as<Bytes>(count == picked) & empty & (1 - as<Bytes>(lot == 0));
  }

  // In each row the first marked cell goes, and those behind it move up.
  static Bytes without_first(Bytes boards, Bytes marks) {
    const auto from_there = as<Bytes>(as<Rows>(marks) | -as<Rows>(marks));
    return (boards & ~from_there) | (to_left(boards) & from_there);
  }

  static Bytes to_left(Bytes boards) { return as<Bytes>(as<Rows>(boards) >> 8); }
  static Bytes to_right(Bytes boards) { return as<Bytes>(as<Rows>(boards) << 8); }
  static bool are_small(Bytes boards) {
    return bits_where(boards > std::uint8_t{highest_rank}) == 0;
  }

  static Halves swapped(Halves halves) {
    const Lane swap{8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7};
    return as<Halves>(Set::shuffle(as<Bytes>(halves), in_each_lane(swap)));
  }

  template <std::uint8_t Index>
  static Bytes byte_for_all(Bytes bytes) {
    return Set::shuffle(bytes, Bytes{} + Index);
  }

  static Bytes in_each_lane(Lane bytes) {
    return Set::from_lanes([&](std::size_t /*lane*/) { return bytes; });
  }

  template <class Comparison>
  static std::uint64_t bits_where(Comparison holds) {
    return Set::bits_of(as<Bytes>(holds));
  }

  template <class To, class From>
  static To as(From from) {
    return reinterpret_cast<To>(from);
  }

  template <class Vector>
  static Vector load(const void* bytes) {
    Vector vector;
    std::memcpy(&vector, bytes, sizeof vector);
    return vector;
  }
};

}  // namespace tilebout::lanes
