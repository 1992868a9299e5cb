#include "client/arena/roster_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <set>
#include <sstream>

#include "client/core/failure.hpp"
#include "proto/text.hpp"

namespace tilebout::arena {
namespace {

using Vocabulary = std::set<std::string>;
using ColumnList = std::vector<std::size_t>;

constexpr std::size_t most_rows_above_heading = 20;

Vocabulary words_of(std::string_view cell) {
  std::string lower = wire::lower_case(cell);
  std::ranges::replace_if(
      lower,
      [](char letter) {
        return std::string_view{"_:#*?()"}.find(letter) != std::string_view::npos;
      },
      ' ');
  std::istringstream words{lower};
  return {std::istream_iterator<std::string>{words}, {}};
}

// Whether it has one of the `needed` words, and otherwise only `allowed` ones.
bool is_made_of(std::string_view cell, const Vocabulary& needed, const Vocabulary& allowed) {
  const Vocabulary words = words_of(cell);
  const auto is_needed = [&](const std::string& word) { return needed.contains(word); };
  const auto is_known = [&](const std::string& word) {
    return is_needed(word) || allowed.contains(word);
  };
  return std::ranges::any_of(words, is_needed) && std::ranges::all_of(words, is_known);
}

// 0 if it is no heading of bots, and higher the surer it is.
int fitness_for_bots(std::string_view cell) {
  if (is_made_of(cell, {"command", "cmd"},
                 {"bot", "line", "program", "run", "shell", "start", "strategy", "to"}))
    return 3;
  if (is_made_of(cell,
                 {"executable", "file", "filename", "program", "script", "strategy", "submission"},
                 {"bot", "line", "name", "path", "python"}))
    return 2;
  return is_made_of(cell, {"bot", "line"}, {}) ? 1 : 0;
}

int fitness_for_names(std::string_view cell) {
  if (is_made_of(cell, {"name", "names"}, {})) return 3;
  if (is_made_of(cell,
                 {"author", "entrant", "group", "name", "nickname", "participant", "player",
                  "pupil", "student", "team"},
                 {"bot", "first", "full", "last"}))
    return 2;
  return is_made_of(cell, {"bot"}, {}) ? 1 : 0;
}

// Those that fit best, if any fits at all.
template <class Fitness>
ColumnList fittest(const CsvRow& row, Fitness fitness_of, std::optional<std::size_t> taken) {
  ColumnList columns;
  int best = 1;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const int fitness = column == taken ? 0 : fitness_of(row.at(column));
    if (fitness < best) continue;
    if (std::exchange(best, fitness) < fitness) columns.clear();
    columns.push_back(column);
  }
  return columns;
}

std::optional<std::size_t> column_headed(const CsvRow& row, const std::string& heading) {
  const auto found =
      std::ranges::find(row.cells, wire::lower_case(wire::trimmed(heading)),
                        [](const CsvCell& cell) { return wire::lower_case(cell.text); });
  if (heading.empty() || found == row.cells.end()) return std::nullopt;
  return found - row.cells.begin();
}

std::optional<std::size_t> column_numbered(const std::string& wanted) {
  const std::string lower = wire::lower_case(wanted);
  if (lower.size() == 1 && lower[0] >= 'a' && lower[0] <= 'z') return lower[0] - 'a';
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(lower.data(), lower.data() + lower.size(), number);
  if (error != std::errc{} || *end != '\0' || number == 0) return std::nullopt;
  return number - 1;
}

// "Ada,python bot" is an entrant, and "Student,Python file" is not.
bool is_heading(const CsvRow& row, const WantedColumns& wanted) {
  if (row.width() < 2) return false;
  for (const std::string& text : {wanted.name, wanted.bot}) {
    if (!column_numbered(text) && column_headed(row, text)) return true;
  }
  const ColumnList bots = fittest(row, fitness_for_bots, std::nullopt);
  if (bots.empty()) return false;
  return !fittest(row, fitness_for_names, bots.back()).empty() ||
         (bots.back() > 0 &&
          is_made_of(row.at(bots.back()), {"bot", "command", "line", "program", "strategy"}, {}));
}

std::optional<std::size_t> find_heading(const std::vector<CsvRow>& rows,
                                        const WantedColumns& wanted) {
  for (std::size_t i = 0; i < rows.size() && i <= most_rows_above_heading; ++i) {
    if (is_heading(rows[i], wanted)) return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> column_wanted(const CsvRow& heading, const std::string& wanted,
                                         std::string_view flag) {
  if (wanted.empty()) return std::nullopt;
  if (const auto column = column_headed(heading, wanted)) return column;
  if (const auto column = column_numbered(wanted)) return column;
  throw client::Failure{fmt::format(R"({}: no column is headed "{}")", flag, wanted)};
}

// Where no heading fits, it is the only column that is left.
template <class Fitness>
std::size_t column_found(const CsvRow& heading, Fitness fitness_of,
                         std::optional<std::size_t> taken, std::string_view what) {
  ColumnList columns = fittest(heading, fitness_of, taken);
  if (columns.empty()) {
    columns = fittest(
        heading, [](std::string_view cell) { return cell.empty() ? 0 : 1; }, taken);
  }
  if (columns.empty()) return taken == 0U ? 1 : 0;
  if (columns.size() == 1) return columns.front();
  std::vector<std::string> headings;
  for (const std::size_t column : columns) {
    headings.push_back('"' + wire::printable(heading.at(column), 40) + '"');
  }
  throw client::Failure{
      fmt::format("line {0}: which column has the {1}s? Give --{1}-column one of {2}", heading.line,
                  what, fmt::join(headings, ", "))};
}

}  // namespace

RosterColumns find_columns(const std::vector<CsvRow>& rows, const WantedColumns& wanted) {
  const std::optional<std::size_t> place = find_heading(rows, wanted);
  const CsvRow heading = place ? rows[*place] : CsvRow{};
  std::optional<std::size_t> name = column_wanted(heading, wanted.name, "--name-column");
  std::optional<std::size_t> bot = column_wanted(heading, wanted.bot, "--bot-column");
  if (!bot) bot = column_found(heading, fitness_for_bots, place ? name : name.value_or(0), "bot");
  if (!name) name = column_found(heading, fitness_for_names, bot, "name");
  return {*name, *bot, place};
}

}  // namespace tilebout::arena
