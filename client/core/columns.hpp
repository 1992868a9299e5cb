#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The room that text takes in a terminal, where a Chinese letter has two columns and an accent
// none.
namespace tilebout::client {

// Nothing for a character that the system does not know how to show.
[[nodiscard]] std::optional<int> columns_of(char32_t letter);

// Such a character counts as one.
[[nodiscard]] int columns_of(std::string_view text);

// As much of its start as fits.
[[nodiscard]] std::string fitted(std::string_view text, int columns);

// Broken between words. A word that is wider than `width` has a line of its own.
[[nodiscard]] std::vector<std::string> wrapped(const std::string& text, int width);

// A column of a table, from the top. Its cells are printable.
struct TableColumn {
  std::vector<std::string> cells;
  bool right_aligned = false;
};

// The rows of a table whose columns have equally many cells. All rows are equally wide.
[[nodiscard]] std::vector<std::string> aligned_rows(const std::vector<TableColumn>& table);

// The same as lines, with no spaces at their ends.
[[nodiscard]] std::string table_text(const std::vector<TableColumn>& table);

}  // namespace tilebout::client
