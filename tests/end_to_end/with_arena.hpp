#pragma once

#include <nlohmann/json.hpp>
#include <set>

#include "tests/end_to_end/fixture.hpp"

namespace tilebout::testing {

// Debian's own, which is the one that has `websockets`.
inline constexpr const char* python = "/usr/bin/python3";

inline std::string corner_bot() {
  return python + (" " + in_source("client/examples/corner_bot.py"));
}

inline std::set<std::string> replays_in(const std::string& folder) {
  std::set<std::string> files;
  for (const auto& file : std::filesystem::directory_iterator{folder}) {
    if (file.path().extension() == ".json") files.insert(file.path());
  }
  return files;
}

class WithArena : public EndToEnd {
 protected:
  [[nodiscard]] nlohmann::json arena(const Words& words) const {
    return nlohmann::json::parse(must_run(tilebout(Words{"arena", "--format", "json"} + words)));
  }
};

}  // namespace tilebout::testing
