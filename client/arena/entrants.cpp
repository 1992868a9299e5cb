#include "client/arena/entrants.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "proto/text.hpp"

namespace tilebout::arena {
namespace {

using client::Failure;

constexpr std::string_view weights_prefix = "weights:";
constexpr std::string_view separators = ",;\t";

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

// The first that follows the first name.
char separator_in(std::string_view line) {
  static_cast<void>(take_quoted(line));
  const std::size_t at = line.find_first_of(separators);
  return at == std::string_view::npos ? ',' : line[at];
}

bool is_heading(const Listing& row, char separator) {
  static const std::set<std::string> headings{"bot", "command", "program", "strategy"};
  const std::string second = row.bot.substr(0, row.bot.find(separator));
  if (!headings.contains(wire::lower_case(wire::trimmed(second)))) return false;
  if (second != row.bot) throw Failure{"it has more than two columns"};
  return true;
}

}  // namespace

Entrant entrant_from(std::string_view text, const std::filesystem::path& folder) {
  const std::string name{wire::trimmed(text)};
  const std::string lower = wire::lower_case(name);
  const auto strategy =
      lower.size() == 1 ? bots::house_strategy(lower[0] - '0') : bots::strategy_named(lower);
  if (strategy) return {std::string{name_of(*strategy)}, {*strategy}};
  if (lower.starts_with(weights_prefix)) {
    const std::string_view file =
        wire::trimmed(std::string_view{name}.substr(weights_prefix.size()));
    return {std::string{file}, client::recipe_with_weights(folder / file)};
  }
  if (name.find_first_of(" /") == std::string::npos) {
    throw Failure{
        fmt::format("\"{}\" is no bot: give random, greedy, steady, searching, "
                    "expectimax, weights:FILE, or a command such as ./{}",
                    name, name)};
  }
  return {name, {.command = name, .folder = folder}};
}

std::vector<Entrant> read_roster(const std::filesystem::path& path) {
  std::istringstream lines{client::read_text(path)};
  std::vector<Entrant> entrants;
  std::set<std::string> names;
  std::optional<char> separator;
  int number = 0;
  for (std::string whole; std::getline(lines, whole);) try {
      ++number;
      const std::string_view line =
          std::string_view{whole}.substr(std::min(whole.find_first_not_of(' '), whole.size()));
      if (line.find_first_not_of(" ,;\t\"") == std::string_view::npos || line.starts_with('#'))
        continue;
      if (wire::lower_case(line).starts_with("sep=")) continue;
      if (!separator) separator = separator_in(line);
      const Listing row = listing_in(line, *separator);
      if (entrants.empty() && is_heading(row, *separator)) continue;
      if (row.name.empty() || row.bot.empty()) throw Failure{"it needs a name, a comma and a bot"};
      if (!names.insert(wire::lower_case(row.name)).second)
        throw Failure{row.name + " is there twice"};
      if (names.size() > max_entrants) throw Failure{"a roster has at most 500 bots"};
      entrants.push_back({row.name, entrant_from(row.bot, path.parent_path()).recipe});
    } catch (const Failure& failure) {
      throw Failure{fmt::format("{}, line {}: {}", path.string(), number, failure.what())};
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
