#include "client/core/address.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/core/failure.hpp"
#include "proto/text.hpp"
#include "proto/url.hpp"

namespace tilebout::client {

Address Address::parse(std::string_view text) {
  const auto refuse = [whole = wire::printable(text)](std::string_view why) {
    return Failure{fmt::format("\"{}\" is no server address: {}", whole, why)};
  };
  if (std::ranges::any_of(text, [](char c) { return c <= ' ' || c > '~'; })) {
    throw refuse("it has a space, or a character outside ASCII");
  }

  const auto url = wire::read_url(text, wire::BareIpv6::has_no_port);
  if (!url)
    throw refuse("it should be like HOST, HOST:PORT or https://HOST, and a port is a number");
  if (url->host.empty()) throw refuse("it names no host");

  Address address{.host = wire::lower_case(url->host)};
  if (url->scheme) {
    const std::string scheme = wire::lower_case(*url->scheme);
    address.tls = scheme == "wss" || scheme == "https";
    if (!address.tls && scheme != "ws" && scheme != "http") {
      throw refuse("a URL begins with ws, wss, http or https");
    }
    address.port = address.tls ? 443 : 80;
  }
  if (url->port) address.port = url->port_number().value_or(0);
  if (address.port == 0) throw refuse("a port is a number from 1 to 65535");

  std::string_view path = url->path;
  if (path.ends_with('/')) path.remove_suffix(1);
  if (path.ends_with("/ws")) path.remove_suffix(3);
  address.prefix = path;
  return address;
}

std::string Address::authority() const {
  const bool ipv6 = host.find(':') != std::string::npos;
  return fmt::format("{}:{}", ipv6 ? "[" + host + "]" : host, port);
}

std::string Address::url() const { return (tls ? "https://" : "http://") + authority() + prefix; }

}  // namespace tilebout::client
