#pragma once

#include <string>
#include <string_view>

// The short codes that people read out and type.
namespace tilebout::server::codes {

inline constexpr std::size_t length = 6;  // Of a challenge's.
inline constexpr std::size_t tournament_length = 8;

// Makes a code with a sign for each random byte.
[[nodiscard]] std::string from_random(std::string_view random);

[[nodiscard]] bool is_code(std::string_view text);

// A code as a person typed or pasted it, without spaces and punctuation, and in capitals.
[[nodiscard]] std::string tidy(std::string_view typed);

}  // namespace tilebout::server::codes
