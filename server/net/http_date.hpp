#pragma once

#include <array>
#include <ctime>
#include <string>

namespace tilebout::server::net {

// Now, for the Date field. The server never leaves the C locale, so the names are English.
[[nodiscard]] inline std::string http_date() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%a, %d %b %Y %H:%M:%S GMT",
                                     ::gmtime_r(&now, &parts))};
}

}  // namespace tilebout::server::net
