#include "server/blocked_words.hpp"

#include <fmt/format.h>

#include <sstream>

#include "server/config_file.hpp"
#include "server/core/base/names.hpp"
#include "server/core/base/startup_error.hpp"

namespace tilebout::server {

std::vector<std::string> read_blocked_words(const std::string& path) {
  constexpr const char* padding = " \t,;\"";
  std::istringstream text{text_of_small_file(path, "--blocked-names", wire::Legacy::windows_1252)};
  std::vector<std::string> words;
  int number = 0;
  for (std::string line; std::getline(text, line);) {
    const auto refusal = [&path, at = ++number](std::string_view cause) {
      return StartupError{fmt::format("--blocked-names {}, line {}: {}", path, at, cause)};
    };
    line = wire::folded(line.substr(0, line.find('#')));
    line.erase(0, line.find_first_not_of(padding));
    line.erase(line.find_last_not_of(padding) + 1);
    if (line.empty()) continue;
    if (line.find_first_of("\t,;") != std::string::npos)
      throw refusal("put each word on a line of its own");
    if (wire::printable(line, line.size()) != line) throw refusal("it is not plain text");
    if (words.size() == NameFilter::most_words) throw refusal("the file has at most 10,000 words");
    words.push_back(std::move(line));
  }
  return words;
}

}  // namespace tilebout::server
