#pragma once

#include "server/options.hpp"

namespace tilebout::server {

// Carries out an operator's command, and prints what it did. Throws StartupError or StoreError.
void run_command(const Options& options);

}  // namespace tilebout::server
