#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilebout::server::net {

// What an HTTP request asks for, decoded.
struct Target {
  std::string path;
  std::vector<std::string> segments;  // Of the path. A slash at its end adds none.

  // Without those that have no value, as when a client passes on an empty `next_page`.
  std::map<std::string, std::string, std::less<>> query;

  // A path with its query, or a whole URL, which is what a request to a proxy has.
  [[nodiscard]] static std::optional<Target> parse(std::string_view text);
};

}  // namespace tilebout::server::net
