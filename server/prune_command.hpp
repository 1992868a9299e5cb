#pragma once

#include "server/options.hpp"

namespace tilebout::server {

// `tilebout-server prune`. Throws StartupError or StoreError.
void run_prune(const Options& options);

}  // namespace tilebout::server
