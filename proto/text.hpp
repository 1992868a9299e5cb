#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilebout::wire {

// Text from the other end, made safe for a log, a terminal or a message. The result is UTF-8. Each
// control character, line separator, override of direction and piece of invalid UTF-8 becomes '?',
// and what is past `limit` characters becomes "...".
[[nodiscard]] std::string printable(std::string_view text, std::size_t limit = 300);

// The first character that a reader cannot see, or would take for a plain space, as in "U+00A0".
// ASCII's white space does not count, nor does a joiner within a word of another script.
[[nodiscard]] std::optional<std::string> invisible_in(std::string_view text);

// What becomes of a file that is neither UTF-8 nor UTF-16.
enum class Legacy : std::uint8_t {
  windows_1252,  // As Excel saves a plain CSV.
  kept,          // For a file that holds paths, which the system knows by their bytes.
};

// A file as editors, spreadsheets and shells really save it, made plain: UTF-8 with no byte-order
// mark, and LF for CRLF or CR. `saved` is under 2 GiB.
[[nodiscard]] std::string plain_text(std::string_view saved, Legacy legacy = Legacy::windows_1252);

[[nodiscard]] bool is_utf8(std::string_view bytes);

// Each piece of invalid UTF-8 becomes U+FFFD.
[[nodiscard]] std::u32string code_points(std::string_view text);

void append_utf8(char32_t point, std::string& text);

// Without the white space at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);

[[nodiscard]] std::string lower_case(std::string_view text);

// For comparing text of any script: without letter case, invisible characters, and differences of
// width or of how an accent is encoded.
[[nodiscard]] std::string folded(std::string_view text);

[[nodiscard]] std::string to_hex(std::string_view bytes);

// Undoes `to_hex`. Empty if `hex` is not such text.
[[nodiscard]] std::string from_hex(std::string_view hex);

}  // namespace tilebout::wire
