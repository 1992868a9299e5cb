#include "server/bus/nats_settings.hpp"

#include <fstream>
#include <sstream>
#include <system_error>

#include "proto/text.hpp"
#include "proto/url.hpp"
#include "server/core/base/startup_error.hpp"

namespace tilebout::server::bus {
namespace {

constexpr std::size_t max_credentials_bytes = 64 << 10;

[[noreturn]] void refuse_urls() {
  throw StartupError{
      "--nats must be like nats://HOST:4222 or tls://USER:PASSWORD@HOST:4222, with commas between "
      "servers; in a password, write a comma as %2C and % as %25"};
}

std::string unescaped(std::string_view text) {
  const auto plain = wire::percent_decoded(text);
  if (!plain) refuse_urls();
  return *plain;
}

// A password may have any sign but a comma and % as it is, so it is cut out before the URL is read.
std::string without_secrets(std::string_view text, NatsServers& servers) {
  const std::size_t mark = text.find("://");
  const std::size_t at = text.rfind('@');
  if (at == std::string_view::npos || at < mark) return std::string{text};
  const std::string_view secrets = text.substr(mark + 3, at - mark - 3);
  const std::size_t colon = secrets.find(':');
  servers.user = unescaped(secrets.substr(0, colon));
  servers.password = colon < secrets.size() ? unescaped(secrets.substr(colon + 1)) : "";
  return std::string{text.substr(0, mark + 3)}.append(text.substr(at + 1));
}

void add_server(std::string_view text, NatsServers& servers) {
  const auto url = wire::read_url(without_secrets(text, servers), wire::BareIpv6::has_port);
  if (!url || url->path.size() > 1 || url->has_more) refuse_urls();
  const std::string scheme = wire::lower_case(url->scheme.value_or(""));
  if ((scheme != "nats" && scheme != "tls") || (url->host.empty() && !url->port)) refuse_urls();
  servers.tls = servers.tls || scheme == "tls";
  const bool ipv6 = url->host.find(':') != std::string::npos;
  servers.urls.push_back("nats://" + (ipv6 ? "[" + url->host + "]" : url->host) +
                         (url->port ? ":" + *url->port : ""));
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
