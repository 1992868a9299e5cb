#include "server/config_file.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "proto/text.hpp"
#include "server/core/base/startup_error.hpp"

namespace tilebout::server {
namespace {

constexpr std::size_t max_config_bytes = 1 << 20;

[[noreturn]] void refuse(const ConfigLine& line, std::string_view cause) {
  throw StartupError{fmt::format("{}: {} {}", line.place, wire::printable(line.name), cause)};
}

bool opens_comment(char letter) { return letter == '#' || letter == ';'; }

// An apostrophe within a word is no quote.
bool opens_quote(char letter, std::string_view value_so_far) {
  const std::string_view before = wire::trimmed(value_so_far);
  const bool begins_item = before.empty() || before.ends_with(',') || before.ends_with('[');
  return letter == '"' || (letter == '\'' && begins_item);
}

// As in "The final is in room #12", where what looks like a comment would be lost unseen.
bool is_cut_short(std::string_view sentence) {
  const std::string_view text = wire::trimmed(sentence);
  return !text.empty() && !text.ends_with('"') && !text.ends_with('\'');
}

std::string value_in(std::string_view text, const ConfigLine& line, bool is_sentence) {
  std::string value;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (opens_quote(text[i], value)) {
      const std::size_t end = text.find(text[i], i + 1);
      if (end == std::string_view::npos) refuse(line, "has a quote that is not closed");
      value += text.substr(i + 1, end - i - 1);
      i = end;
    } else if (!opens_comment(text[i])) {
      value += text[i];
    } else if (is_sentence && is_cut_short(text.substr(0, i))) {
      refuse(line, fmt::format("has a {}: put the text in quotes", text[i]));
    } else if (i == 0 || std::string_view{" \t\"'"}.find(text[i - 1]) != std::string_view::npos) {
      break;
    } else {
      refuse(line, fmt::format("has a {}: put the value in quotes, or a space before the comment",
                               text[i]));
    }
  }
  value = std::string{wire::trimmed(value)};
  if (value.empty()) refuse(line, "has no value");
  return value;
}

}  // namespace

std::string text_of_small_file(const std::string& path, std::string_view what,
                               wire::Legacy legacy) {
  std::ifstream file{path, std::ios::binary};
  std::string bytes(max_config_bytes + 1, '\0');
  if (file) bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  if (file.eof()) return wire::plain_text(bytes, legacy);
  throw StartupError{
      fmt::format("cannot read {} {}: {}", what, path,
                  file ? "it is over 1 MiB" : std::generic_category().message(errno))};
}

std::vector<ConfigLine> read_config_file(const std::string& path,
                                         const TakesASentence& takes_a_sentence) {
  std::istringstream text{text_of_small_file(path, "the config file", wire::Legacy::kept)};
  std::vector<ConfigLine> lines;
  int number = 0;
  for (std::string whole; std::getline(text, whole);) {
    ++number;
    std::string_view rest = wire::trimmed(whole);
    if (rest.empty() || opens_comment(rest.front())) continue;
    const std::size_t name_size = std::min(rest.find_first_of(" \t=:#;"), rest.size());
    ConfigLine& line = lines.emplace_back(ConfigLine{fmt::format("{}, line {}", path, number),
                                                     std::string{rest.substr(0, name_size)}});
    rest = wire::trimmed(rest.substr(name_size));
    if (rest.starts_with('=')) {
      line.value = value_in(rest.substr(1), line, takes_a_sentence(line.name));
    } else if (!rest.empty() && !opens_comment(rest.front())) {
      const auto invisible = wire::invisible_in(rest.substr(0, rest.find('=')));
      refuse(line, "needs an = before its value" +
                       (invisible ? ", and has an invisible character, " + *invisible : ""));
    }
  }
  return lines;
}

}  // namespace tilebout::server
