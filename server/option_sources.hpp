#pragma once

#include <CLI/App.hpp>
#include <optional>
#include <string>

namespace tilebout::server {

// As in "has an invisible character, U+00A0: type it again". Nothing if it has none.
[[nodiscard]] std::optional<std::string> complaint_about_invisible(const std::string& text);

// The other two give a value to the options of a parsed `app` that have none yet, and throw
// StartupError for a wrong name or value.

// --max-per-address is TILEBOUT_MAX_PER_ADDRESS. A list is separated by commas.
void fill_from_environment(CLI::App& app);

// Lines of "max-per-address = 256".
void fill_from_file(CLI::App& app, const std::string& path);

}  // namespace tilebout::server
