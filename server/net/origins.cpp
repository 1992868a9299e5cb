#include "server/net/origins.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>
#include <string>

namespace tilebout::server::net {
namespace {

constexpr IpAddress ipv4_space{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
constexpr int ipv4_space_bits = 96;

// What one subscriber usually gets.
constexpr int ipv6_subscriber_bits = 64;

IpAddress first_bits(IpAddress address, int bits) {
  for (std::uint8_t& byte : address) {
    byte &= static_cast<std::uint8_t>(0xff00 >> std::clamp(bits, 0, 8));
    bits -= 8;
  }
  return address;
}

bool any_contains(const std::vector<Network>& networks, const IpAddress& address) {
  return std::ranges::any_of(networks, [&](const Network& net) { return net.contains(address); });
}

std::string subscriber_of(const IpAddress& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (first_bits(address, ipv4_space_bits) == ipv4_space) {
    return ::inet_ntop(AF_INET, &address[ipv4_space_bits / 8], text.data(), text.size());
  }
  const IpAddress prefix = first_bits(address, ipv6_subscriber_bits);
  return std::string{::inet_ntop(AF_INET6, prefix.data(), text.data(), text.size())} + "/64";
}

// One element of X-Forwarded-For, to which some proxies add a port.
std::optional<IpAddress> parse_hop(std::string_view hop) {
  hop.remove_prefix(std::min(hop.find_first_not_of(" \t["), hop.size()));
  const bool ipv4_with_port = std::ranges::count(hop, ':') == 1;
  return parse_address(hop.substr(0, hop.find_first_of(ipv4_with_port ? ":" : " \t]")));
}

}  // namespace

std::optional<IpAddress> parse_address(std::string_view text) {
  const std::string terminated{text};
  IpAddress address = ipv4_space;
  if (::inet_pton(AF_INET, terminated.c_str(), &address[ipv4_space_bits / 8]) == 1 ||
      ::inet_pton(AF_INET6, terminated.c_str(), address.data()) == 1) {
    return address;
  }
  return std::nullopt;
}

std::optional<Network> Network::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto address = parse_address(text.substr(0, slash));
  if (!address) return std::nullopt;

  const int implied = text.find(':') == std::string_view::npos ? ipv4_space_bits : 0;
  int bits = 128 - implied;
  if (slash != std::string_view::npos) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + slash + 1, end, bits);
    if (error != std::errc{} || stop != end || bits < 0 || bits > 128 - implied)
      return std::nullopt;
  }
  Network network;
  network.bits_ = implied + bits;
  network.prefix_ = first_bits(*address, network.bits_);
  return network;
}

bool Network::contains(const IpAddress& address) const {
  return first_bits(address, bits_) == prefix_;
}

bool Origins::is_proxy(const IpAddress& peer) const { return any_contains(proxies, peer); }

Origin Origins::of(const IpAddress& peer, std::string_view forwarded_for) const {
  IpAddress client = peer;
  while (is_proxy(client) && !forwarded_for.empty()) {
    const std::size_t comma = forwarded_for.rfind(',');
    const bool first = comma == std::string_view::npos;
    const auto hop = parse_hop(first ? forwarded_for : forwarded_for.substr(comma + 1));
    if (!hop) break;
    client = *hop;
    forwarded_for = forwarded_for.substr(0, first ? 0 : comma);
  }
  return {subscriber_of(client), any_contains(trusted, client)};
}

}  // namespace tilebout::server::net
