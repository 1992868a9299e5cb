#include "client/arena/csv_rows.hpp"

#include <algorithm>
#include <optional>

#include "proto/text.hpp"

namespace tilebout::arena {
namespace {

// Takes a cell in quotes, if that is how `rest` begins.
std::optional<std::string> take_quoted(std::string_view& rest, char separator) {
  if (!rest.starts_with('"')) return std::nullopt;
  std::string cell;
  for (std::size_t i = 1; i < rest.size(); ++i) {
    if (rest[i] == '"' && !rest.substr(++i).starts_with('"')) {
      const std::size_t next = std::min(rest.find_first_not_of(' ', i), rest.size());
      if (next < rest.size() && rest[next] != separator && rest[next] != '\n') break;
      rest.remove_prefix(next);
      return cell;
    }
    cell += rest[i];
  }
  return std::nullopt;
}

// Leaves `rest` at the end of the row's last line.
CsvRow take_row(std::string_view& rest, char separator) {
  const std::string_view all = rest;
  CsvRow row;
  while (true) {
    rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    const std::size_t offset = all.size() - rest.size();
    const std::optional<std::string> quoted = take_quoted(rest, separator);
    const std::string_view plain = rest.substr(0, rest.find_first_of(std::string{separator, '\n'}));
    row.cells.push_back(
        {std::string{wire::trimmed(quoted ? *quoted : plain)}, quoted.has_value(), offset});
    rest.remove_prefix(plain.size());
    if (!rest.starts_with(separator)) break;
    rest.remove_prefix(1);
  }
  row.text = all.substr(0, all.size() - rest.size());
  return row;
}

}  // namespace

std::string_view CsvRow::at(std::size_t column) const {
  return column < cells.size() ? cells[column].text : std::string_view{};
}

std::size_t CsvRow::width() const {
  std::size_t count = cells.size();
  while (count > 0 && cells[count - 1].text.empty()) --count;
  return count;
}

std::string_view CsvRow::rest_from(std::size_t column) const {
  std::string_view kept = text;
  if (width() < cells.size()) {
    kept = kept.substr(0, cells[width()].offset);
    kept = kept.substr(0, kept.find_last_not_of(' '));
  }
  return wire::trimmed(kept.substr(cells.at(column).offset));
}

std::vector<CsvRow> csv_rows_of(std::string_view text, char separator) {
  std::vector<CsvRow> rows;
  int line = 1;
  while (!text.empty()) {
    CsvRow row = take_row(text, separator);
    row.line = line;
    line += 1 + static_cast<int>(std::ranges::count(row.text, '\n'));
    text.remove_prefix(text.empty() ? 0 : 1);
    if (row.text.find_first_not_of(" ,;\t\"") != std::string::npos) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace tilebout::arena
