#pragma once

#include <cstdint>

#include "server/options.hpp"

namespace tilebout::server {

// The values are the program's exit statuses.
enum class CheckResult : std::uint8_t {
  sound = 0,
  unusable = 1,  // A file that the settings name, or the database.
  bad_rows = 2,  // A server runs on it all the same.
};

// `tilebout-server check`. It prints all that it finds, and changes nothing.
[[nodiscard]] CheckResult run_check(const Options& options);

}  // namespace tilebout::server
