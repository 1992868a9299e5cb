#include "server/house_weights.hpp"

#include <fstream>
#include <system_error>

#include "server/core/base/startup_error.hpp"

namespace tilebout::server {

std::unique_ptr<bots::Network> load_house_network(const std::string& path) {
  if (path.empty()) return nullptr;
  const std::string lead = "cannot use --house-weights " + path + ": ";
  std::ifstream file{path, std::ios::binary};
  if (!file) throw StartupError{lead + std::generic_category().message(errno)};
  auto trained = bots::read_network(file);
  if (!trained) throw StartupError{lead + trained.error().cause};
  return std::make_unique<bots::Network>(std::move(trained->network));
}

}  // namespace tilebout::server
