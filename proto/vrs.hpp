#pragma once

#include <string>
#include <string_view>

#include "engine/recording.hpp"
#include "proto/codec.hpp"

// 2048verse's replay files, which hold every spawn and no seed. Not public.
namespace tilebout::wire {

// No game on 4x4 has more than about 131,000 moves, and a move takes at most six bytes.
inline constexpr std::size_t max_vrs_bytes = std::size_t{4} << 20;

// Whether plain text begins as such a file does. No JSON object begins so.
[[nodiscard]] bool looks_like_vrs(std::string_view text);

// Takes the file as it was saved, in any encoding that `plain_text` knows. The cause of a refusal
// has the number of the first move that breaks the rules.
Result<Recording, Malformed> read_vrs(std::string_view saved);

// In UTF-8. Each time becomes the nearest that the format has, and one of over 69 minutes is
// written as unknown. The board has at most 8 rows and 8 columns.
[[nodiscard]] std::string to_vrs(const Recording& recording);
[[nodiscard]] std::string to_vrs(const RunReplay& replay);

}  // namespace tilebout::wire
