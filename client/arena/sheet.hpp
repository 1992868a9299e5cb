#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

// One table of results, for a terminal, a spreadsheet or a program.
namespace tilebout::arena {

using Json = nlohmann::ordered_json;

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

struct Entry {
  std::string key;      // In CSV and JSON. Empty for what only a terminal gets.
  std::string heading;  // On a terminal. Empty for what it does not get.
  Json value;           // Text, a number, or null for none.
  int decimals = 0;
};

// All rows of a sheet have the same entries.
using Row = std::vector<Entry>;
using Sheet = std::vector<Row>;

[[nodiscard]] std::string to_text(const Sheet& sheet);

// With a byte-order mark if it is not all ASCII, since Excel would misread the rest without one.
[[nodiscard]] std::string to_csv(const Sheet& sheet);
[[nodiscard]] std::string csv_heading(const Row& row);
[[nodiscard]] std::string csv_line(const Row& row);

[[nodiscard]] Json to_json(const Sheet& sheet);
[[nodiscard]] std::string dump(const Json& json);

// A name with its letters of any script, but nothing that a terminal would obey.
[[nodiscard]] std::string shown(const std::string& name);

}  // namespace tilebout::arena
