#include "client/arena/sheet.hpp"

#include <fmt/format.h>

#include "client/core/columns.hpp"
#include "proto/text.hpp"

namespace tilebout::arena {
namespace {

std::string text_of(const Entry& entry) {
  if (entry.value.is_string()) return shown(entry.value);
  if (entry.value.is_null()) return "";
  const std::string number = fmt::format("{:.{}f}", entry.value.get<double>(), entry.decimals);
  return number == "-0" ? "0" : number;
}

// A spreadsheet would run text that begins like a formula.
std::string csv_cell(std::string text, bool is_text) {
  if (is_text && text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

template <class CellFor>
std::string csv_line_of(const Row& row, CellFor cell_for) {
  std::string line;
  for (const Entry& entry : row) line += entry.key.empty() ? "" : cell_for(entry) + ',';
  line.back() = '\n';
  return line;
}

}  // namespace

std::string to_text(const Sheet& sheet) {
  std::vector<client::TableColumn> table;
  for (std::size_t column = 0; column < sheet.front().size(); ++column) {
    const Entry& first = sheet.front()[column];
    if (first.heading.empty()) continue;
    table.push_back({{first.heading}, !first.value.is_string()});
    for (const Row& row : sheet) table.back().cells.push_back(text_of(row[column]));
  }
  return client::table_text(table);
}

std::string to_csv(const Sheet& sheet) {
  std::string csv = csv_heading(sheet.front());
  for (const Row& row : sheet) csv += csv_line(row);
  const bool is_ascii = wire::code_points(csv).size() == csv.size();
  return is_ascii ? csv : std::string{byte_order_mark} + csv;
}

std::string csv_heading(const Row& row) {
  return csv_line_of(row, [](const Entry& entry) { return csv_cell(shown(entry.key), true); });
}

std::string csv_line(const Row& row) {
  return csv_line_of(
      row, [](const Entry& entry) { return csv_cell(text_of(entry), entry.value.is_string()); });
}

Json to_json(const Sheet& sheet) {
  Json rows = Json::array();
  for (const Row& row : sheet) {
    Json& object = rows.emplace_back();
    for (const Entry& entry : row) {
      if (!entry.key.empty()) object[entry.key] = entry.value;
    }
  }
  return rows;
}

std::string dump(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

// Through JSON, which puts a mark in place of any byte that is not UTF-8.
std::string shown(const std::string& name) {
  return wire::printable(Json::parse(dump(name)).get<std::string>(), std::string::npos);
}

}  // namespace tilebout::arena
