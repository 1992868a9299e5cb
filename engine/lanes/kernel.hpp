#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// The loops of engine/batch.hpp for 4 x 4, with a board in each 128-bit lane of the widest register
// that this processor has. Not public.
namespace tilebout::lanes {

// The points of a merge are looked up in two tables of 16 bytes.
inline constexpr int highest_rank = 14;

// The arrays of `batch::step`, and those of `batch::slide_each_way`.
struct Steps {
  std::size_t count;
  std::uint8_t* boards;
  std::uint8_t* legal;
  std::uint64_t* dice;
  const std::uint8_t* directions;
  std::int64_t* gained;
  std::uint8_t* locked;
};

struct Slides {
  std::size_t count;
  const std::uint8_t* boards;
  std::uint8_t* slid;
  std::int64_t* gained;
  std::uint8_t* legal;
};

// Each function begins at the board `first`, and returns the number of the first that it has left
// undone. It stops before a register that it cannot fill, or that would hold a byte above
// `highest_rank` or one that is no direction. The caller does that board in another way.
struct Kernel {
  const char* name;
  std::size_t (*step)(const Steps& steps, std::size_t first);
  std::size_t (*slide_each_way)(const Slides& slides, std::size_t first);
};

// Those that this processor can run, the widest first. The last is always there, and does nothing.
[[nodiscard]] std::span<const Kernel> usable_kernels();

[[nodiscard]] inline const Kernel& widest_kernel() { return usable_kernels().front(); }

// Each is compiled for its instruction set, and only for x86-64.
extern const Kernel avx512_kernel;
extern const Kernel avx2_kernel;
extern const Kernel ssse3_kernel;

}  // namespace tilebout::lanes
