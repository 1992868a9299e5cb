#include <immintrin.h>

#include "engine/lanes/loops.hpp"

namespace tilebout::lanes {
namespace {

struct Avx512 {
  using Bytes [[gnu::vector_size(64)]] = std::uint8_t;
  using Rows [[gnu::vector_size(64)]] = std::uint32_t;
  using Halves [[gnu::vector_size(64)]] = std::uint64_t;

  template <class Get>
  static Bytes from_lanes(Get get) {
    __m512i all = _mm512_zextsi128_si512(__m128i(get(0)));
    all = _mm512_inserti32x4(all, __m128i(get(1)), 1);
    all = _mm512_inserti32x4(all, __m128i(get(2)), 2);
    return Bytes(_mm512_inserti32x4(all, __m128i(get(3)), 3));
  }

  static Bytes shuffle(Bytes bytes, Bytes by) {
    return Bytes(_mm512_shuffle_epi8(__m512i(bytes), __m512i(by)));
  }

  static Halves sum_bytes(Bytes bytes) {
    return Halves(_mm512_sad_epu8(__m512i(bytes), __m512i{}));
  }
  static Halves multiply(Halves a, Halves b) {
    return Halves(_mm512_maskz_mul_epu32(0xff, __m512i(a), __m512i(b)));
  }
  static std::uint64_t bits_of(Bytes mask) { return _mm512_movepi8_mask(__m512i(mask)); }
};

}  // namespace

constinit const Kernel avx512_kernel{"AVX-512", Loops<Avx512>::step, Loops<Avx512>::slide_each_way};

}  // namespace tilebout::lanes
