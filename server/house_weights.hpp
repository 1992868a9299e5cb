#pragma once

#include <memory>
#include <string>

#include "engine/bots/weights_file.hpp"

namespace tilebout::server {

// Reads the file of --house-weights. Null if the path is empty. Throws StartupError.
[[nodiscard]] std::unique_ptr<bots::Network> load_house_network(const std::string& path);

}  // namespace tilebout::server
