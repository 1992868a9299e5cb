#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilebout::server::bus {

// Each file may be empty, for none.
struct NatsSettings {
  std::string urls;  // Empty for no cluster.
  std::string ca_file;
  std::string cert_file;
  std::string key_file;
  std::string credentials_file;
};

// What the URLs say, with the secrets taken apart so that no error can repeat them.
struct NatsServers {
  std::vector<std::string> urls;
  bool tls = false;
  std::string user;  // With no password, a token.
  std::string password;
};

// Reads "nats://[USER:PASSWORD@ or TOKEN@]HOST[:PORT]", or the same with tls://, any number of
// times with commas between. Throws StartupError.
[[nodiscard]] NatsServers servers_in(std::string_view urls);

struct NatsCredentials {
  std::string jwt;
  std::string seed;
};

// Reads a .creds file, which the library would refuse if it had been saved with CRLF. Throws
// StartupError.
[[nodiscard]] NatsCredentials read_credentials(const std::string& path);

}  // namespace tilebout::server::bus
