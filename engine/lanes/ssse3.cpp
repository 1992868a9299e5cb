#include <immintrin.h>

#include "engine/lanes/loops.hpp"

namespace tilebout::lanes {
namespace {

struct Ssse3 {
  using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
  using Rows [[gnu::vector_size(16)]] = std::uint32_t;
  using Halves [[gnu::vector_size(16)]] = std::uint64_t;

  template <class Get>
  static Bytes from_lanes(Get get) {
    return Bytes(get(0));
  }

  static Bytes shuffle(Bytes bytes, Bytes by) {
    return Bytes(_mm_shuffle_epi8(__m128i(bytes), __m128i(by)));
  }

  static Halves sum_bytes(Bytes bytes) { return Halves(_mm_sad_epu8(__m128i(bytes), __m128i{})); }
  static Halves multiply(Halves a, Halves b) {
    // NOLINTNEXTLINE(portability-simd-intrinsics): no standard operation widens as it multiplies.
    return Halves(_mm_mul_epu32(__m128i(a), __m128i(b)));
  }
  static std::uint64_t bits_of(Bytes mask) {
    return static_cast<unsigned>(_mm_movemask_epi8(__m128i(mask)));
  }
};

}  // namespace

constinit const Kernel ssse3_kernel{"SSSE3", Loops<Ssse3>::step, Loops<Ssse3>::slide_each_way};

}  // namespace tilebout::lanes
