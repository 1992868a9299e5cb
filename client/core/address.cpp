#include "client/core/address.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "client/core/failure.hpp"
#include "proto/text.hpp"

namespace tilebout::client {

Address Address::parse(std::string_view text) {
  const auto refuse = [whole = wire::printable(text)](std::string_view why) {
    return Failure{fmt::format("\"{}\" is no server address: {}", whole, why)};
  };
  if (std::ranges::any_of(text, [](char c) { return c <= ' ' || c > '~'; })) {
    throw refuse("it has a space, or a character outside ASCII");
  }

  Address address;
  if (const std::size_t mark = text.find("://"); mark != std::string_view::npos) {
    const std::string scheme = wire::lower_case(text.substr(0, mark));
    address.tls = scheme == "wss" || scheme == "https";
    if (!address.tls && scheme != "ws" && scheme != "http") {
      throw refuse("a URL begins with ws, wss, http or https");
    }
    address.port = address.tls ? 443 : 80;
    text.remove_prefix(mark + 3);
  }

  text = text.substr(0, text.find_first_of("?#"));
  std::string_view path = text.substr(std::min(text.find('/'), text.size()));
  text.remove_suffix(path.size());
  if (path.ends_with('/')) path.remove_suffix(1);
  if (path.ends_with("/ws")) path.remove_suffix(3);
  address.prefix = path;

  const bool bare_ipv6 = !text.starts_with('[') && std::ranges::count(text, ':') > 1;
  if (const std::size_t colon = text.rfind(':');
      colon != std::string_view::npos && !bare_ipv6 && !text.ends_with(']')) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, address.port);
    if (error != std::errc{} || stop != end || address.port == 0) {
      throw refuse("a port is a number from 1 to 65535");
    }
    text = text.substr(0, colon);
  }
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  if (text.empty()) throw refuse("it names no host");
  address.host = wire::lower_case(text);
  return address;
}

std::string Address::authority() const {
  const bool ipv6 = host.find(':') != std::string::npos;
  return fmt::format("{}:{}", ipv6 ? "[" + host + "]" : host, port);
}

}  // namespace tilebout::client
