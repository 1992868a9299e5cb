#include "client/arena/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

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

std::size_t columns_for(const std::string& text) { return client::columns_of(text); }

// A spreadsheet would run text that begins like a formula.
std::string csv_cell(std::string text, bool is_text) {
  if (is_text && text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

std::string to_text(const Sheet& sheet) {
  std::vector<std::string> lines(sheet.size() + 1);
  for (std::size_t column = 0; column < sheet.front().size(); ++column) {
    const Entry& first = sheet.front()[column];
    if (first.heading.empty()) continue;
    std::vector cells{first.heading};
    for (const Row& row : sheet) cells.push_back(text_of(row[column]));
    const std::size_t width = columns_for(std::ranges::max(cells, {}, columns_for));
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string space(width - columns_for(cells[i]), ' ');
      lines[i] += (first.value.is_string() ? cells[i] + space : space + cells[i]) + "  ";
    }
  }
  std::string text;
  for (const std::string& line : lines)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

std::string to_csv(const Sheet& sheet) {
  std::string csv;
  const auto add_line = [&](const Row& row, const auto& cell_for) {
    for (const Entry& entry : row) csv += entry.key.empty() ? "" : cell_for(entry) + ',';
    csv.back() = '\n';
  };
  add_line(sheet.front(), [](const Entry& entry) { return csv_cell(shown(entry.key), true); });
  for (const Row& row : sheet) {
    add_line(row,
             [](const Entry& entry) { return csv_cell(text_of(entry), entry.value.is_string()); });
  }
  return csv;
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
