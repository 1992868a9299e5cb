#include "engine/chance.hpp"

// OpenSSL 3 prefers its EVP calls, which look the algorithm up in a global, locked table each time.
// These touch no shared state.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <algorithm>

namespace tilebout {
namespace {

using Digest = std::array<unsigned char, SHA256_DIGEST_LENGTH>;

Digest digest_of(std::string_view bytes) {
  SHA256_CTX context;
  SHA256_Init(&context);
  SHA256_Update(&context, bytes.data(), bytes.size());
  Digest digest;
  SHA256_Final(digest.data(), &context);
  return digest;
}

std::uint32_t big_endian_word(const Digest& digest, int word) {
  std::uint32_t value = 0;
  for (int i = 0; i < 4; ++i) value = value << 8 | digest[word * 4 + i];
  return value;
}

}  // namespace

std::string sha256(std::string_view bytes) {
  const Digest digest = digest_of(bytes);
  return {digest.begin(), digest.end()};
}

Chance::Chance(std::string_view seed, const BySeat<std::string>& entropy) {
  const std::string key =
      sha256(std::string{seed} + sha256(entropy.first) + sha256(entropy.second));
  std::ranges::copy(key, key_.begin());
}

Draw Chance::draw(std::uint8_t stream, std::uint32_t n) const {
  std::array<char, 37> input{};
  auto* next = std::ranges::copy(key_, input.data()).out;
  *next++ = static_cast<char>(stream);
  for (int shift = 24; shift >= 0; shift -= 8) *next++ = static_cast<char>(n >> shift);
  const Digest digest = digest_of({input.data(), input.size()});
  return {big_endian_word(digest, 0), big_endian_word(digest, 1)};
}

}  // namespace tilebout
