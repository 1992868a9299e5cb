#pragma once

#include <string>

namespace tilebout::testing {

// The full path of something in the checkout, or in the folder that this was built in.
[[nodiscard]] std::string in_source(const std::string& path);
[[nodiscard]] std::string in_build(const std::string& path);

}  // namespace tilebout::testing
