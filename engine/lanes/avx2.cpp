#include <immintrin.h>

#include "engine/lanes/loops.hpp"

namespace tilebout::lanes {
namespace {

struct Avx2 {
  using Bytes [[gnu::vector_size(32)]] = std::uint8_t;
  using Rows [[gnu::vector_size(32)]] = std::uint32_t;
  using Halves [[gnu::vector_size(32)]] = std::uint64_t;

  template <class Get>
  static Bytes from_lanes(Get get) {
    return Bytes(_mm256_set_m128i(__m128i(get(1)), __m128i(get(0))));
  }

  static Bytes shuffle(Bytes bytes, Bytes by) {
    return Bytes(_mm256_shuffle_epi8(__m256i(bytes), __m256i(by)));
  }

  static Halves sum_bytes(Bytes bytes) {
    return Halves(_mm256_sad_epu8(__m256i(bytes), __m256i{}));
  }
  static Halves multiply(Halves a, Halves b) {
    // NOLINTNEXTLINE(portability-simd-intrinsics): no standard operation widens as it multiplies.
    return Halves(_mm256_mul_epu32(__m256i(a), __m256i(b)));
  }
  static std::uint64_t bits_of(Bytes mask) {
    return static_cast<unsigned>(_mm256_movemask_epi8(__m256i(mask)));
  }
};

}  // namespace

constinit const Kernel avx2_kernel{"AVX2", Loops<Avx2>::step, Loops<Avx2>::slide_each_way};

}  // namespace tilebout::lanes
