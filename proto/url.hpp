#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Addresses as people type them. Not public.
namespace tilebout::wire {

// Each part is as it was typed.
struct Url {
  std::optional<std::string> scheme;
  std::string host;                 // Without brackets.
  std::optional<std::string> port;  // Any number of digits, or none.
  std::string path;
  bool has_more = false;  // A query or a fragment.

  // Nothing unless the port is from 0 to 65535.
  [[nodiscard]] std::optional<std::uint16_t> port_number() const;
};

// Whether what follows the last colon of an IPv6 address without brackets is a port.
enum class BareIpv6 : std::uint8_t { has_port, has_no_port };

// Reads "[SCHEME://]HOST[:PORT][/PATH][?QUERY][#FRAGMENT]".
[[nodiscard]] std::optional<Url> read_url(std::string_view text, BareIpv6 bare);

// Nothing if a % is not followed by two hexadecimal digits.
[[nodiscard]] std::optional<std::string> percent_decoded(std::string_view text);

// All but ASCII letters and digits.
[[nodiscard]] std::string percent_encoded(std::string_view text);

}  // namespace tilebout::wire
