#include "server/bus/nats_settings.hpp"

#include <fstream>
#include <sstream>
#include <system_error>

#include "proto/text.hpp"
#include "server/core/startup_error.hpp"

namespace tilebout::server::bus {
namespace {

constexpr std::size_t max_credentials_bytes = 64 << 10;

[[noreturn]] void refuse_urls() {
  throw StartupError{
      "--nats must be like nats://HOST:4222 or tls://USER:PASSWORD@HOST:4222, with commas between "
      "servers; in a password, write a comma as %2C and % as %25"};
}

std::string unescaped(std::string_view text) {
  std::string plain;
  for (; !text.empty(); text.remove_prefix(text.front() == '%' ? 3 : 1)) {
    const std::string byte = text.front() == '%'
                                 ? wire::from_hex(wire::lower_case(text.substr(1, 2)))
                                 : std::string{text.front()};
    if (byte.empty()) refuse_urls();
    plain += byte;
  }
  return plain;
}

void add_server(std::string_view url, NatsServers& servers) {
  const std::size_t scheme_size = url.find("://");
  if (scheme_size == std::string_view::npos) refuse_urls();
  const std::string scheme = wire::lower_case(url.substr(0, scheme_size));
  if (scheme != "nats" && scheme != "tls") refuse_urls();
  servers.tls = servers.tls || scheme == "tls";
  url.remove_prefix(scheme_size + 3);

  if (const std::size_t at = url.rfind('@'); at != std::string_view::npos) {
    const std::string_view secrets = url.substr(0, at);
    const std::size_t colon = secrets.find(':');
    servers.user = unescaped(secrets.substr(0, colon));
    servers.password = colon < at ? unescaped(secrets.substr(colon + 1)) : "";
    url.remove_prefix(at + 1);
  }
  if (url.ends_with('/')) url.remove_suffix(1);
  const std::size_t colon = url.ends_with(']') ? std::string_view::npos : url.rfind(':');
  const bool port_is_bad = colon != std::string_view::npos &&
                           url.find_first_not_of("0123456789", colon + 1) != std::string_view::npos;
  if (url.empty() || port_is_bad) refuse_urls();
  servers.urls.push_back("nats://" + std::string{url});
}

}  // namespace

NatsServers servers_in(std::string_view urls) {
  NatsServers servers;
  for (std::size_t from = 0; from <= urls.size();) {
    const std::size_t comma = std::min(urls.find(',', from), urls.size());
    add_server(wire::trimmed(urls.substr(from, comma - from)), servers);
    from = comma + 1;
  }
  return servers;
}

NatsCredentials read_credentials(const std::string& path) {
  const std::string lead = "cannot use --nats-credentials " + path + ": ";
  std::ifstream file{path, std::ios::binary};
  if (!file) throw StartupError{lead + std::generic_category().message(errno)};
  std::string bytes(max_credentials_bytes, '\0');
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());

  NatsCredentials credentials;
  std::istringstream text{wire::plain_text(bytes)};
  for (std::string line; std::getline(text, line);) {
    if (line.find("BEGIN NATS USER JWT") != std::string::npos) text >> credentials.jwt;
    if (line.find("BEGIN USER NKEY SEED") != std::string::npos) text >> credentials.seed;
  }
  if (credentials.jwt.empty() || credentials.seed.empty()) {
    throw StartupError{lead + "it needs a user's JWT and seed within its first 64 KiB"};
  }
  return credentials;
}

}  // namespace tilebout::server::bus
