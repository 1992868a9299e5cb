#include "server/core/base/tokens.hpp"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

#include <array>

#include "engine/chance.hpp"
#include "proto/text.hpp"

namespace tilebout::server {
namespace {

constexpr std::string_view named_prefix = "tb_";
constexpr std::string_view guest_prefix = "tbguest_";

// A guest's token is the prefix and then, in hex, these three.
constexpr std::size_t guest_id_bytes = 8;
constexpr std::size_t claim_bytes = guest_id_bytes + 1;  // One more says whether it is a bot.
constexpr std::size_t signature_bytes = 16;

std::string signature_of(std::string_view secret, std::string_view claim,
                         std::size_t size = signature_bytes) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> mac{};
  TILEBOUT_CHECK(HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
                      reinterpret_cast<const unsigned char*>(claim.data()), claim.size(),
                      mac.data(), nullptr) != nullptr);
  return {mac.begin(), mac.begin() + size};
}

// A one-time pad, since a code is made for one token.
std::string xor_with_pad(std::string_view secret, std::string_view code, std::string bytes) {
  const std::string pad =
      signature_of(secret, "sign-in pad " + std::string{code}, token_random_bytes);
  bytes.resize(pad.size());
  for (std::size_t i = 0; i < pad.size(); ++i) bytes[i] = static_cast<char>(bytes[i] ^ pad[i]);
  return bytes;
}

std::uint64_t guest_bits_in(std::string_view bytes) {
  std::uint64_t bits = 0;
  for (const char byte : bytes.substr(0, guest_id_bytes)) {
    bits = bits << 8 | static_cast<unsigned char>(byte);
  }
  return bits;
}

}  // namespace

std::string secure_random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  TILEBOUT_CHECK(
      RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(count)) == 1);
  return bytes;
}

std::string named_token(std::string_view random) {
  return std::string{named_prefix} + wire::to_hex(random);
}

std::string token_hash(std::string_view token) { return sha256(token); }

bool looks_like_named_token(std::string_view token) {
  return token.starts_with(named_prefix) &&
         token.size() == named_prefix.size() + 2 * token_random_bytes;
}

// The text is longer than a guest's claim, and no name has a space.
std::string token_bytes_for(std::string_view secret, std::string_view name,
                            std::string_view registration_key) {
  const std::string text =
      "registration " + wire::lower_case(name) + " " + std::string{registration_key};
  return signature_of(secret, text, token_random_bytes);
}

std::string replacement_token(std::string_view secret, std::string_view old_token,
                              std::string_view key) {
  const std::string text = "replacement " + token_hash(old_token) + std::string{key};
  return named_token(signature_of(secret, text, token_random_bytes));
}

std::string sign_in_digest(std::string_view secret, std::string_view code) {
  return signature_of(secret, "sign-in digest " + std::string{code});
}

std::string sealed_token(std::string_view secret, std::string_view code, std::string_view token) {
  return xor_with_pad(secret, code, wire::from_hex(token.substr(named_prefix.size())));
}

std::string opened_token(std::string_view secret, std::string_view code, std::string_view sealed) {
  return named_token(xor_with_pad(secret, code, std::string{sealed}));
}

PlayerId guest_id_from(std::string_view random) {
  return PlayerId{-1 - static_cast<std::int64_t>(guest_bits_in(random) >> 2)};
}

std::string guest_token(std::string_view secret, std::string_view random, bool bot) {
  const std::string claim = std::string{random.substr(0, guest_id_bytes)} + (bot ? '\1' : '\0');
  return std::string{guest_prefix} + wire::to_hex(claim + signature_of(secret, claim));
}

std::optional<Account> guest_with_token(std::string_view secret, std::string_view token) {
  if (!token.starts_with(guest_prefix)) return std::nullopt;
  const std::string bytes = wire::from_hex(token.substr(guest_prefix.size()));
  if (bytes.size() != claim_bytes + signature_bytes) return std::nullopt;
  const std::string due = signature_of(secret, std::string_view{bytes}.substr(0, claim_bytes));
  if (CRYPTO_memcmp(due.data(), &bytes[claim_bytes], signature_bytes) != 0) return std::nullopt;

  // The space keeps the name apart from any that can be registered.
  return Account{.id = guest_id_from(bytes),
                 .name = "Guest " + std::to_string(1000 + guest_bits_in(bytes) % 9000),
                 .bot = bytes[guest_id_bytes] != 0};
}

}  // namespace tilebout::server
