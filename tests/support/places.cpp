#include "tests/support/places.hpp"

namespace tilebout::testing {

std::string in_source(const std::string& path) { return TILEBOUT_SOURCE_DIR "/" + path; }

std::string in_build(const std::string& path) { return TILEBOUT_BUILD_DIR "/" + path; }

}  // namespace tilebout::testing
