#pragma once

#include <string>
#include <vector>

namespace tilebout::server {

// The file of --blocked-names: a word or a phrase a line, and comments after #. It may come from a
// spreadsheet. Throws StartupError.
[[nodiscard]] std::vector<std::string> read_blocked_words(const std::string& path);

}  // namespace tilebout::server
