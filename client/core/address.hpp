#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tilebout::client {

// Where a server is, and how to trust it.
struct Address {
  std::string host = "127.0.0.1";
  std::uint16_t port = 2048;
  bool tls = false;
  std::string prefix;   // Where a proxy puts the server, as in "/games". Usually empty.
  std::string ca_file;  // Trusted in place of the system's authorities.

  // "host", "host:port", or a URL with ws, wss, http or https. Throws Failure.
  [[nodiscard]] static Address parse(std::string_view text);

  // As in "example.org:2048" or "[::1]:2048".
  [[nodiscard]] std::string authority() const;

  // As in "https://example.org:443/games", which `parse` takes.
  [[nodiscard]] std::string url() const;
};

}  // namespace tilebout::client
