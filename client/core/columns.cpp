#include "client/core/columns.hpp"

#include <algorithm>
#include <clocale>
#include <cwchar>
#include <sstream>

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

std::string fitted(std::string_view text, int columns) {
  std::string start;
  for (const char32_t letter : wire::code_points(text)) {
    columns -= columns_of(letter).value_or(1);
    if (columns < 0) break;
    wire::append_utf8(letter, start);
  }
  return start;
}

std::vector<std::string> wrapped(const std::string& text, int width) {
  std::vector<std::string> lines;
  std::istringstream words{text};
  for (std::string word; words >> word;) {
    if (lines.empty() || columns_of(lines.back()) + 1 + columns_of(word) > width) {
      lines.push_back(word);
    } else {
      lines.back() += ' ' + word;
    }
  }
  return lines;
}

std::vector<std::string> aligned_rows(const std::vector<TableColumn>& table) {
  std::vector<std::string> rows(table.empty() ? 0 : table.front().cells.size());
  for (const TableColumn& column : table) {
    int width = 0;
    for (const std::string& cell : column.cells) width = std::max(width, columns_of(cell));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::string& cell = column.cells.at(i);
      const std::string space(width - columns_of(cell), ' ');
      if (&column != &table.front()) rows[i] += "  ";
      rows[i] += column.right_aligned ? space + cell : cell + space;
    }
  }
  return rows;
}

std::string table_text(const std::vector<TableColumn>& table) {
  std::string text;
  for (const std::string& row : aligned_rows(table)) {
    text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace tilebout::client
