#include "proto/text.hpp"

#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <iterator>

namespace tilebout::wire {
namespace {

constexpr UChar32 replacement_character = 0xfffd;
constexpr UChar32 blank_braille_cell = 0x2800;

// Removes the first character of `text`, which is not empty. Negative for invalid UTF-8.
UChar32 take_character(std::string_view& text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto available = static_cast<int>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  int size = 0;
  UChar32 point = 0;
  U8_NEXT(bytes, size, available, point);  // NOLINT: the macro is ICU's.
  text.remove_prefix(size);
  return point;
}

// U+2028 to U+202E are the line and paragraph separators, the embeddings and the overrides. U+2066
// to U+2069 are the isolates.
bool is_control(UChar32 point) {
  return point < ' ' || (point >= 0x7f && point <= 0x9f) || (point >= 0x2028 && point <= 0x202e) ||
         (point >= 0x2066 && point <= 0x2069);
}

bool has_property(UChar32 point, UProperty property) {
  return u_hasBinaryProperty(point, property) != 0;
}

bool is_invisible(UChar32 point) {
  if (point == ' ' || point == '\t' || point == '\r' || point == '\n') return false;
  return is_control(point) || point == blank_braille_cell ||
         has_property(point, UCHAR_WHITE_SPACE) ||
         has_property(point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

}  // namespace

std::string printable(std::string_view text, std::size_t limit) {
  std::string safe;
  std::size_t last_letter_at = 0;  // A cut does not part a letter from its accents.
  for (std::size_t count = 0; !text.empty(); ++count) {
    const std::string_view before = text;
    const UChar32 point = take_character(text);
    if (point <= '~' || !has_property(point, UCHAR_GRAPHEME_EXTEND)) last_letter_at = safe.size();
    if (count == limit) return safe.substr(0, last_letter_at) + "...";
    safe += is_control(point) ? "?" : before.substr(0, before.size() - text.size());
  }
  return safe;
}

std::optional<std::string> invisible_in(std::string_view text) {
  const std::u32string points = code_points(text);
  const auto is_foreign = [&](std::size_t i) { return i < points.size() && points[i] > U'~'; };
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto point = static_cast<UChar32>(points[i]);
    const bool shapes_a_letter = has_property(point, UCHAR_VARIATION_SELECTOR) ||
                                 (has_property(point, UCHAR_JOIN_CONTROL) && is_foreign(i + 1));
    if (!is_invisible(point) || (shapes_a_letter && i > 0 && is_foreign(i - 1))) continue;
    std::string digits;
    boost::algorithm::hex(&point, &point + 1, std::back_inserter(digits));
    return "U+" + digits.substr(std::min<std::size_t>(digits.find_first_not_of('0'), 4));
  }
  return std::nullopt;
}

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    if (take_character(bytes) < 0) return false;
  }
  return true;
}

std::u32string code_points(std::string_view text) {
  std::u32string points;
  while (!text.empty()) {
    const UChar32 point = take_character(text);
    points += static_cast<char32_t>(point < 0 ? replacement_character : point);
  }
  return points;
}

void append_utf8(char32_t point, std::string& text) {
  icu::UnicodeString{static_cast<UChar32>(point)}.toUTF8String(text);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string to_hex(std::string_view bytes) {
  std::string hex;
  boost::algorithm::hex_lower(bytes, std::back_inserter(hex));
  return hex;
}

// Boost would take capitals too, and a token must have only one spelling.
std::string from_hex(std::string_view hex) {
  std::string bytes;
  if (hex.size() % 2 == 0 && hex.find_first_not_of("0123456789abcdef") == std::string_view::npos) {
    boost::algorithm::unhex(hex, std::back_inserter(bytes));
  }
  return bytes;
}

}  // namespace tilebout::wire
