#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace tilebout::testing {

// Something in the folder where scripts/compat has installed the last release, as in
// "bin/tilebout".
[[nodiscard]] inline std::string in_last_release(const std::string& path) {
  const char* prefix = ::secure_getenv("TILEBOUT_LAST_RELEASE");
  if (prefix == nullptr) throw std::runtime_error{"run these tests by scripts/compat"};
  return std::string{prefix} + "/" + path;
}

}  // namespace tilebout::testing
