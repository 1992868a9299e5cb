#pragma once

#include <filesystem>
#include <string>

#include "tests/support/places.hpp"
#include "tests/support/scratch.hpp"

namespace tilebout::testing {

// One of the files that the programs of 0.1.0 made. It must only be read.
[[nodiscard]] inline std::string released_file(const std::string& name) {
  return in_source("tests/compat/0.1.0/" + name);
}

// For a program that may change it. Returns `copy`.
inline std::string copy_released_file(const std::string& name, const std::string& copy) {
  std::filesystem::create_directories(std::filesystem::path{copy}.parent_path());
  std::filesystem::copy_file(released_file(name), copy);
  return copy;
}

}  // namespace tilebout::testing
