#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/core/base/account.hpp"

namespace tilebout::server {

inline constexpr std::size_t token_random_bytes = 24;

// From the system. The core itself asks its Runtime, so that a simulation can be repeated.
[[nodiscard]] std::string secure_random_bytes(std::size_t count);

// A named player's token is random, and only its hash is stored.
[[nodiscard]] std::string named_token(std::string_view random);
[[nodiscard]] std::string token_hash(std::string_view token);
[[nodiscard]] bool looks_like_named_token(std::string_view token);

// The random part of a token that comes out the same each time, so that registering can be
// repeated.
[[nodiscard]] std::string token_bytes_for(std::string_view secret, std::string_view name,
                                          std::string_view registration_key);

[[nodiscard]] std::string replacement_token(std::string_view secret, std::string_view old_token,
                                            std::string_view key);

// Neither a sign-in code nor its token is stored. A row is found by a digest of the code, and has
// the token sealed with it. Opening with another code gives some other token.
[[nodiscard]] std::string sign_in_digest(std::string_view secret, std::string_view code);
[[nodiscard]] std::string sealed_token(std::string_view secret, std::string_view code,
                                       std::string_view token);
[[nodiscard]] std::string opened_token(std::string_view secret, std::string_view code,
                                       std::string_view sealed);

// Takes the first eight of the bytes.
[[nodiscard]] PlayerId guest_id_from(std::string_view random);

// A guest's token holds all there is to know about the guest, under the database's signature.
[[nodiscard]] std::string guest_token(std::string_view secret, std::string_view random, bool bot);
[[nodiscard]] std::optional<Account> guest_with_token(std::string_view secret,
                                                      std::string_view token);

}  // namespace tilebout::server
