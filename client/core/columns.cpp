#include "client/core/columns.hpp"

#include <clocale>
#include <cwchar>

#include "proto/text.hpp"

namespace tilebout::client {

// By the C library's table and not ICU's, since ncurses goes by that one.
std::optional<int> columns_of(char32_t letter) {
  if (letter <= U'~') return letter >= U' ' ? std::optional{1} : std::nullopt;
  static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t usual = ::uselocale(utf8);
  const int columns = ::wcwidth(static_cast<wchar_t>(letter));
  ::uselocale(usual);
  return columns < 0 ? std::nullopt : std::optional{columns};
}

int columns_of(std::string_view text) {
  int columns = 0;
  for (const char32_t letter : wire::code_points(text)) columns += columns_of(letter).value_or(1);
  return columns;
}

}  // namespace tilebout::client
