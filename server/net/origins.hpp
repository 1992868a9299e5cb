#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "server/core/base/address_limits.hpp"

namespace tilebout::server::net {

// IPv6, with IPv4 in its mapped form, so that one client has one address on any socket.
using IpAddress = std::array<std::uint8_t, 16>;

[[nodiscard]] std::optional<IpAddress> parse_address(std::string_view text);

class Network {
 public:
  // "10.0.0.0/8", "2001:db8::/32", or one address.
  [[nodiscard]] static std::optional<Network> parse(std::string_view text);

  [[nodiscard]] bool contains(const IpAddress& address) const;

 private:
  IpAddress prefix_{};
  int bits_ = 0;
};

// Decides whose limits a connection counts against.
struct Origins {
  std::vector<Network> trusted;
  std::vector<Network> proxies;

  [[nodiscard]] bool is_proxy(const IpAddress& peer) const;

  // `forwarded_for` is the request's X-Forwarded-For. It is read from its end, and only for as
  // long as the address that vouches for the next is one of our proxies.
  [[nodiscard]] Origin of(const IpAddress& peer, std::string_view forwarded_for = {}) const;
};

}  // namespace tilebout::server::net
