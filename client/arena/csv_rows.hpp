#pragma once

#include <string>
#include <string_view>
#include <vector>

// A table as a spreadsheet saves it, or as a person types it. Quotes that do not enclose a whole
// cell are part of its text, as in the command: "./my bot" -v
namespace tilebout::arena {

struct CsvCell {
  std::string text;  // Without its quotes, and the white space at its ends.
  bool is_quoted = false;
  std::size_t offset = 0;  // In its row's text.
};

struct CsvRow {
  int line = 0;  // On which it begins, from 1.
  std::string text;
  std::vector<CsvCell> cells;

  // Empty past its end.
  [[nodiscard]] std::string_view at(std::size_t column) const;

  // How many cells it has, up to the last that is not empty.
  [[nodiscard]] std::size_t width() const;

  // As it was typed, with the separators, from that cell to the last that is not empty.
  [[nodiscard]] std::string_view rest_from(std::size_t column) const;
};

// Those that are not blank. Lines end in LF.
[[nodiscard]] std::vector<CsvRow> csv_rows_of(std::string_view text, char separator);

}  // namespace tilebout::arena
