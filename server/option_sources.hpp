#pragma once

#include <CLI/App.hpp>
#include <string>

// Each gives a value to the options of a parsed `app` that have none yet, and throws StartupError
// for a wrong name or value.
namespace tilebout::server {

// --max-per-address is TILEBOUT_MAX_PER_ADDRESS. A list is separated by commas.
void fill_from_environment(CLI::App& app);

// Lines of "max-per-address = 256".
void fill_from_file(CLI::App& app, const std::string& path);

}  // namespace tilebout::server
