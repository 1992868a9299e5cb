#include "client/arena/entrants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <set>
#include <sstream>

#include "client/arena/test_opponents.hpp"
#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "engine/bots/master/master.hpp"
#include "proto/text.hpp"

namespace tilebout::arena {
namespace {

using client::Failure;

constexpr std::string_view weights_prefix = "weights:";
constexpr std::string_view effort_prefix = "master:";
constexpr std::string_view separators = ",;\t";

struct Line {
  int number;
  std::string text;
};

struct Listing {
  std::string name;
  std::string bot;
};

// Takes a cell in quotes, as a spreadsheet writes one, if that is how `rest` begins.
std::optional<std::string> take_quoted(std::string_view& rest) {
  if (!rest.starts_with('"')) return std::nullopt;
  std::string cell;
  for (std::size_t i = 1; i < rest.size(); ++i) {
    if (rest[i] == '"' && !rest.substr(++i).starts_with('"')) {
      const std::size_t next = std::min(rest.find_first_not_of(' ', i), rest.size());
      if (next < rest.size() && separators.find(rest[next]) == std::string_view::npos) break;
      rest.remove_prefix(next);
      return cell;
    }
    cell += rest[i];
  }
  return std::nullopt;
}

// An unquoted command is the rest of the line, with any commas that it has.
Listing listing_in(std::string_view line, char separator) {
  std::optional<std::string> name = take_quoted(line);
  const std::size_t end = std::min(line.find(separator), line.size());
  if (!name) name = line.substr(0, end);
  line = wire::trimmed(line.substr(std::min(end + 1, line.size())));
  const std::string padding{' ', separator};
  line = line.substr(0, line.find_last_not_of(padding) + 1);
  const std::optional<std::string> quoted = take_quoted(line);
  if (quoted && !line.empty()) throw Failure{"it has more than two columns"};
  return {std::string{wire::trimmed(*name)}, std::string{wire::trimmed(quoted ? *quoted : line)}};
}

// The first in the first row that all rows have, since a name may hold one of the others.
char separator_of(const std::vector<Line>& rows) {
  std::string_view first = rows.empty() ? std::string_view{} : rows.front().text;
  static_cast<void>(take_quoted(first));
  std::string found;
  std::ranges::copy_if(first, std::back_inserter(found), [](char letter) {
    return separators.find(letter) != std::string_view::npos;
  });
  for (const char separator : found) {
    const auto has_it = [&](const Line& row) {
      return row.text.find(separator) != std::string::npos;
    };
    if (std::ranges::all_of(rows, has_it)) return separator;
  }
  return found.empty() ? ',' : found.front();
}

bool is_heading(const Listing& row, char separator) {
  static const std::set<std::string> words{"bot", "command", "line", "program", "strategy"};
  const std::string second = row.bot.substr(0, row.bot.find(separator));
  std::istringstream cell{wire::lower_case(second)};
  const std::set<std::string> used{std::istream_iterator<std::string>{cell}, {}};
  if (used.empty() || !std::ranges::includes(words, used)) return false;
  if (second != row.bot) throw Failure{"it has more than two columns"};
  return true;
}

// Windows-1252 has no letter for five bytes, and these are what they are read as.
std::string text_of_roster(const std::filesystem::path& path) {
  std::string text = client::read_text(path);
  if (wire::code_points(text).find_first_of(U"\x81\x8d\x8f\x90\x9d") != std::u32string::npos) {
    throw Failure{path.string() + " is in an unknown encoding: save it as UTF-8"};
  }
  return text;
}

// Those that say something.
std::vector<Line> lines_of(const std::filesystem::path& path) {
  std::istringstream text{text_of_roster(path)};
  std::vector<Line> lines;
  int number = 0;
  for (std::string line; std::getline(text, line);) {
    ++number;
    line.erase(0, line.find_first_not_of(' '));
    const bool is_blank = line.find_first_not_of(" ,;\t\"") == std::string::npos;
    if (is_blank || line.starts_with('#') || wire::lower_case(line).starts_with("sep=")) continue;
    lines.push_back({number, line});
  }
  return lines;
}

Entrant master_with_effort(std::string_view number) {
  int effort = 0;
  const auto [end, error] = std::from_chars(number.begin(), number.end(), effort);
  if (error != std::errc{} || end != number.end() || effort < 1 || effort > bots::most_effort) {
    throw Failure{fmt::format(R"(the effort after "master:" is from 1 to {}, not "{}")",
                              bots::most_effort, number)};
  }
  return {fmt::format("{}{}", effort_prefix, effort),
          {.strategy = bots::Strategy::master, .effort = effort}};
}

}  // namespace

Entrant entrant_from(std::string_view text, const std::filesystem::path& folder) {
  const std::string name{wire::trimmed(text)};
  const std::string lower = wire::lower_case(name);
  const auto strategy =
      lower.size() == 1 ? bots::house_strategy(lower[0] - '0') : bots::strategy_named(lower);
  if (strategy) return {std::string{name_of(*strategy)}, {*strategy}};
  if (auto recipe = test_opponent_named(lower)) return {lower, std::move(*recipe)};
  if (lower.starts_with(effort_prefix)) {
    return master_with_effort(wire::trimmed(std::string_view{lower}.substr(effort_prefix.size())));
  }
  if (lower.starts_with(weights_prefix)) {
    const std::string_view file =
        wire::trimmed(std::string_view{name}.substr(weights_prefix.size()));
    return {std::string{file}, client::recipe_with_weights(folder / file)};
  }
  if (name.find_first_of(" /") == std::string::npos) {
    throw Failure{
        fmt::format("\"{0}\" is no bot: give random, greedy, steady, searching, expectimax, "
                    "master, a test opponent such as masher, a network as weights:{0}, or a "
                    "command such as ./{0}",
                    name)};
  }
  return {name, {.command = name, .folder = folder}};
}

std::vector<Entrant> read_roster(const std::filesystem::path& path) {
  const std::vector<Line> lines = lines_of(path);
  const char separator = separator_of(lines);
  std::vector<Entrant> entrants;
  std::set<std::string> names;
  for (const auto& [number, line] : lines) {
    try {
      const Listing row = listing_in(line, separator);
      if (entrants.empty() && is_heading(row, separator)) continue;
      if (row.name.empty() || row.bot.empty()) throw Failure{"it needs a name, a comma and a bot"};
      if (!names.insert(wire::lower_case(row.name)).second) {
        throw Failure{row.name + " is there twice"};
      }
      if (names.size() > max_entrants) throw Failure{"a roster has at most 500 bots"};
      entrants.push_back({row.name, entrant_from(row.bot, path.parent_path()).recipe});
    } catch (const Failure& failure) {
      throw Failure{fmt::format("{}, line {}: {}", path.string(), number, failure.what())};
    }
  }
  if (entrants.empty()) throw Failure{path.string() + " names no bot"};
  return entrants;
}

void tell_apart(std::vector<Entrant>& entrants) {
  std::set<std::string> taken;
  for (Entrant& entrant : entrants) {
    const std::string name = entrant.name;
    for (int i = 2; !taken.insert(entrant.name).second; ++i)
      entrant.name = fmt::format("{} ({})", name, i);
  }
}

}  // namespace tilebout::arena
