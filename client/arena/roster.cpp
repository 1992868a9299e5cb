#include "client/arena/roster.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <regex>
#include <set>

#include "client/arena/sheet.hpp"
#include "client/bot/shell.hpp"
#include "client/core/failure.hpp"
#include "client/core/files.hpp"
#include "proto/text.hpp"

namespace tilebout::arena {
namespace {

constexpr std::size_t max_roster_bytes = std::size_t{1} << 20;
constexpr std::size_t max_roster_rows = 2'000;
constexpr std::size_t most_remarks_in_a_refusal = 3;

// Windows-1252 has no letter for five bytes, and these are what they are read as.
std::string text_of_roster(const std::filesystem::path& path) {
  std::string text = client::read_text(path);
  const auto refusal = [&](const char* cause) { return client::Failure{path.string() + cause}; };
  if (text.starts_with("PK\x03\x04") || text.starts_with("ÐÏ\x11à")) {
    throw refusal(" is a spreadsheet's own file: save it as CSV");
  }
  if (text.size() > max_roster_bytes) throw refusal(" is over 1 MiB, which no roster is");
  if (wire::code_points(text).find_first_of(std::u32string{0, 0x81, 0x8d, 0x8f, 0x90, 0x9d}) !=
      std::u32string::npos) {
    throw refusal(" is in an unknown encoding: save it as CSV in UTF-8");
  }
  return text;
}

// "#1 Team" is a name.
bool is_comment(const CsvRow& row) {
  const std::string_view text = wire::trimmed(row.text);
  return text.starts_with('#') && text.substr(1, 1).find_first_of("0123456789") != 0;
}

// By the separator that parts most rows, since a name or a command may hold one of the others. If
// that does not settle it, by the one that sets most built-in bots apart, or that comes first.
std::vector<CsvRow> rows_of(const std::string& text) {
  std::vector<CsvRow> best;
  std::tuple<int, int, std::size_t> best_fit{-1, 0, 0};
  for (const char separator : {',', ';', '\t'}) {
    std::vector<CsvRow> rows = csv_rows_of(text, separator);
    std::erase_if(rows,
                  [](const CsvRow& row) { return wire::lower_case(row.text).starts_with("sep="); });
    std::tuple<int, int, std::size_t> fit;
    auto& [parted, built_in, earliness] = fit;
    for (const CsvRow& row : rows) {
      if (row.cells.size() < 2 || is_comment(row)) continue;
      if (++parted == 1) earliness = text.size() - row.cells[1].offset;
      built_in += is_built_in(row.at(1)) ? 1 : 0;
    }
    if (fit <= best_fit) continue;
    best_fit = fit;
    best = std::move(rows);
  }
  return best;
}

bool is_total(std::string_view name, std::string_view bot) {
  static const std::regex total{"(grand )?(total|totals|sum|count):?", std::regex::icase};
  return name.size() < 20 && std::regex_match(name.begin(), name.end(), total) &&
         bot.find_first_not_of("0123456789") == std::string_view::npos;
}

// Such as a heading that we do not know, or "not handed in".
bool is_prose(const std::string& cell) {
  const bool has_only_words = cell.find_first_of("./-=;:$\"'0123456789") == std::string::npos;
  return has_only_words && !is_built_in(cell) &&
         (cell.find(' ') == std::string::npos ||
          !client::shell_knows(cell.substr(0, cell.find(' '))));
}

std::string excerpt_of(std::string_view text) {
  return '"' + wire::printable(wire::trimmed(text), 60) + '"';
}

class RosterReader {
 public:
  RosterReader(std::vector<CsvRow> rows, std::filesystem::path folder, const WantedColumns& wanted)
      : rows_(std::move(rows)),
        folder_(std::move(folder)),
        columns_(find_columns(rows_, wanted)),
        columns_are_known_(columns_.heading || wanted.any()) {}

  Roster read() && {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const CsvRow& row = rows_[i];
      if (i == columns_.heading) {
        remark(row,
               fmt::format("is the heading: the names are under {}, and the bots under {}",
                           excerpt_of(row.at(columns_.name)), excerpt_of(row.at(columns_.bot))));
      } else if (is_comment(row)) {
        remark(row, "is skipped as a comment: " + excerpt_of(row.text));
      } else if (i < columns_.heading) {
        remark(row, "is skipped, since it is above the heading: " + excerpt_of(row.text));
      } else if (is_total(row.at(columns_.name), row.at(columns_.bot))) {
        remark(row, "is skipped as a total: " + excerpt_of(row.text));
      } else {
        take(row);
      }
    }
    if (entrants_.empty()) {
      remarks_.resize(std::min(remarks_.size(), most_remarks_in_a_refusal));
      throw client::Failure{
          fmt::format("it names no bot that can play. {}", fmt::join(remarks_, " "))};
    }
    return {std::move(entrants_),
            fmt::format("{}{}{}\n", to_text(listing_), fmt::join(remarks_, "\n"),
                        remarks_.empty() ? "" : "\n")};
  }

 private:
  void take(const CsvRow& row) {
    std::string name{row.at(columns_.name)};
    std::ranges::replace(name, '\n', ' ');
    if (name.empty())
      return remark(row, "is left out, since it has no name: " + excerpt_of(row.text));
    if (row.at(columns_.bot).empty()) {
      return remark(row, fmt::format("is left out, since {} has no bot", excerpt_of(name)));
    }
    ask_if_it_may_be_a_heading(row);
    const std::string bot = bot_in(row);
    try {
      entrants_.push_back({name, recipe_for(bot)});
    } catch (const client::Failure& failure) {
      return remark(row, fmt::format("with {} is left out, since {}", excerpt_of(name),
                                     wire::printable(failure.what())));
    }
    if (!names_.insert(wire::lower_case(name)).second)
      throw refusal(row, name + " is there twice: the names must differ");
    if (names_.size() > max_entrants) throw refusal(row, "a roster has at most 500 bots");
    const Entrant& entrant = entrants_.back();
    listing_.push_back(
        {{"", "Line", row.line},
         {"", "Name", name},
         {"", "Plays as", entrant.is_program() ? entrant.recipe.command : entrant_name_of(bot)}});
  }

  // Whoever types a roster does not put quotes around a command that has a comma.
  std::string bot_in(const CsvRow& row) {
    const std::size_t named = columns_.heading ? rows_[*columns_.heading].cells.size()
                                               : std::max(columns_.name, columns_.bot) + 1;
    const CsvCell& cell = row.cells[columns_.bot];
    if (row.width() <= named) return cell.text;
    const bool has_address = row.at(columns_.bot + 1).find('@') != std::string_view::npos;
    if (columns_.bot + 1 < named || cell.is_quoted || has_address || is_complete(cell.text)) {
      remark(row, "has more cells, which are ignored: " + excerpt_of(row.rest_from(named)));
      return cell.text;
    }
    remark(row,
           "has more cells, which are read as part of its command. If they are not, put the "
           "command in quotes");
    return std::string{row.rest_from(columns_.bot)};
  }

  // One word, or a program with one file.
  [[nodiscard]] bool is_complete(const std::string& cell) const {
    const std::size_t gap = cell.find(' ');
    return gap == std::string::npos || is_file(cell) || is_file(cell.substr(gap + 1));
  }

  [[nodiscard]] bool is_file(const std::string& name) const {
    std::error_code ignored;
    return is_regular_file(folder_ / name, ignored);
  }

  void ask_if_it_may_be_a_heading(const CsvRow& row) {
    const std::string cell{row.at(columns_.bot)};
    if (std::exchange(columns_are_known_, true) || !is_prose(cell)) return;
    std::vector<std::string> headings;
    headings.reserve(row.width());
    for (std::size_t i = 0; i < row.width(); ++i) headings.push_back(excerpt_of(row.at(i)));
    throw refusal(row, fmt::format("{} is no bot. If this row is a heading, give --name-column and "
                                   "--bot-column each one of {}",
                                   excerpt_of(cell), fmt::join(headings, ", ")));
  }

  [[nodiscard]] client::Recipe recipe_for(const std::string& bot) const {
    if (bot.find('\n') != std::string::npos) throw client::Failure{"its bot has a line break"};
    if (wire::lower_case(bot).ends_with(".py")) {
      const bool runs_itself =
          bot.find('/') != std::string::npos && ::access((folder_ / bot).c_str(), X_OK) == 0;
      if (is_file(bot) && !runs_itself)
        return {.command = "python3 " + client::shell_word(bot), .folder = folder_};
      const std::string script = bot.starts_with("python3 ") ? bot.substr(bot.find(' ') + 1) : bot;
      if (!is_file(script) && script.find_first_of(" \"'$~") == std::string::npos) {
        throw client::Failure{"there is no file " + (folder_ / script).string()};
      }
    }
    if (wire::lower_case(bot) == "n/a") throw client::Failure{excerpt_of(bot) + " is no bot"};
    client::Recipe recipe = entrant_from(bot, folder_).recipe;
    if (is_prose(bot))
      throw client::Failure{excerpt_of(bot) + " is no command that this machine has"};
    return recipe;
  }

  // A level is shown as its strategy.
  static std::string entrant_name_of(const std::string& bot) {
    return is_built_in(bot) ? entrant_from(bot).name : bot;
  }

  static client::Failure refusal(const CsvRow& row, const std::string& cause) {
    return client::Failure{fmt::format("line {}: {}", row.line, cause)};
  }

  void remark(const CsvRow& row, const std::string& text) {
    remarks_.push_back(fmt::format("Line {} {}.", row.line, text));
  }

  std::vector<CsvRow> rows_;
  std::filesystem::path folder_;
  RosterColumns columns_;
  bool columns_are_known_;
  std::vector<Entrant> entrants_;
  std::set<std::string> names_;
  Sheet listing_;
  std::vector<std::string> remarks_;
};

}  // namespace

Roster read_roster(const std::filesystem::path& path, const WantedColumns& wanted) {
  std::vector<CsvRow> rows = rows_of(text_of_roster(path));
  try {
    if (rows.size() > max_roster_rows) throw client::Failure{"it has over 2,000 rows"};
    return RosterReader{std::move(rows), path.parent_path(), wanted}.read();
  } catch (const client::Failure& failure) {
    throw client::Failure{fmt::format("{}: {}", path.string(), failure.what())};
  }
}

}  // namespace tilebout::arena
