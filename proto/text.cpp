#include "proto/text.hpp"

#include <array>

namespace tilebout::wire {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

std::string utf8_from_utf16(std::string_view bytes) {
  const std::size_t high = bytes.starts_with('\xfe') ? 0 : 1;
  const auto unit_at = [&](std::size_t i) -> char32_t {
    return static_cast<unsigned char>(bytes[i + high]) << 8 |
           static_cast<unsigned char>(bytes[i + 1 - high]);
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    char32_t point = unit_at(i);
    if ((point & 0xfc00) == 0xd800 && i + 3 < bytes.size()) {
      i += 2;
      point = 0x10000 + ((point & 0x3ff) << 10 | (unit_at(i) & 0x3ff));
    }
    append_utf8(point, text);
  }
  return text;
}

}  // namespace

std::string printable(std::string_view text, std::size_t limit) {
  std::string safe{text.substr(0, limit)};
  for (char& letter : safe) {
    if (letter < ' ' || letter > '~') letter = '?';
  }
  return text.size() > limit ? safe + "..." : safe;
}

std::string plain_text(std::string_view saved) {
  const std::string utf8 = is_utf16(saved) ? utf8_from_utf16(saved) : std::string{saved};
  std::string plain;
  for (std::size_t i = utf8.starts_with(utf8_mark) ? utf8_mark.size() : 0; i < utf8.size(); ++i) {
    if (utf8[i] != '\r') {
      plain += utf8[i];
    } else if (utf8[i + 1] != '\n') {
      plain += '\n';
    }
  }
  return plain;
}

bool is_utf16(std::string_view saved) {
  return saved.starts_with("\xff\xfe") || saved.starts_with("\xfe\xff");
}

void append_utf8(char32_t point, std::string& text) {
  constexpr std::array<char32_t, 4> lead{0, 0xc0, 0xe0, 0xf0};
  constexpr std::array<char32_t, 3> too_large_for{0x80, 0x800, 0x10000};
  int trailing = 0;
  for (const char32_t limit : too_large_for) trailing += point >= limit ? 1 : 0;
  text += static_cast<char>(lead.at(trailing) | point >> (6 * trailing));
  while (trailing-- > 0) text += static_cast<char>(0x80 | (point >> (6 * trailing) & 0x3f));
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
  for (const char byte : bytes) {
    hex += hex_digits[static_cast<unsigned char>(byte) / 16];
    hex += hex_digits[static_cast<unsigned char>(byte) % 16];
  }
  return hex;
}

std::string from_hex(std::string_view hex) {
  if (hex.size() % 2 != 0 || hex.find_first_not_of(hex_digits) != std::string_view::npos) return {};
  std::string bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2) {
    bytes += static_cast<char>(hex_digits.find(hex[i]) * 16 + hex_digits.find(hex[i + 1]));
  }
  return bytes;
}

}  // namespace tilebout::wire
