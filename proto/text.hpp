#pragma once

#include <string>
#include <string_view>

namespace tilebout::wire {

// Text from the other end, made safe for a log, a terminal or a message: every byte outside
// printable ASCII becomes '?', and what is past `limit` becomes "...".
[[nodiscard]] std::string printable(std::string_view text, std::size_t limit = 300);

// A file as editors and shells really save it, made plain: no byte-order mark, UTF-8 where it was
// UTF-16, and LF for CRLF or CR.
[[nodiscard]] std::string plain_text(std::string_view saved);

[[nodiscard]] bool is_utf16(std::string_view saved);

void append_utf8(char32_t point, std::string& text);

// Without the white space at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);

[[nodiscard]] std::string lower_case(std::string_view text);

[[nodiscard]] std::string to_hex(std::string_view bytes);

// Undoes `to_hex`. Empty if `hex` is not such text.
[[nodiscard]] std::string from_hex(std::string_view hex);

}  // namespace tilebout::wire
