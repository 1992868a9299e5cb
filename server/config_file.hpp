#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "proto/text.hpp"

namespace tilebout::server {

// "name = value", or a name alone.
struct ConfigLine {
  std::string place;  // The file and the line's number, for an error.
  std::string name;
  std::optional<std::string> value;  // Without its quotes and comment.
};

// Of any file that the operator writes. `what` says which it is in a StartupError.
[[nodiscard]] std::string text_of_small_file(const std::string& path, std::string_view what,
                                             wire::Legacy legacy);

using TakesASentence = std::function<bool(std::string_view setting)>;

// Throws StartupError, which repeats no value. CLI11's own reader is of no use here: it takes
// [::]:443 for the start of a list, and ends a value at a # even within quotes.
[[nodiscard]] std::vector<ConfigLine> read_config_file(const std::string& path,
                                                       const TakesASentence& takes_a_sentence);

}  // namespace tilebout::server
