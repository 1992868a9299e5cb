#pragma once

#include <cstdint>

#include "tilebout/v1/client.pb.h"

namespace tilebout::server {

// Releases are numbered for the nodes of a cluster: 1 is version 0.1.0, and 2 is 0.2.0.
inline constexpr std::uint32_t first_release = 1;
inline constexpr std::uint32_t this_release = 2;

// All that sessions, nodes and the lobby must know of a request in order to pass it on.
struct RequestTraits {
  enum class Allowed : std::uint8_t {
    always,
    outside_a_match,
    when_free,  // In no match, and not between two matches of an event.
  };

  bool for_room = false;
  bool for_run = false;
  Allowed allowed = Allowed::when_free;
  bool needs_status = false;
  bool for_hosts = false;                 // Allowed on a connection that said `as_host`.
  std::uint32_t release = first_release;  // The oldest that any node of the cluster may be.
};

// `has_status` is whether the client that sent it is told its status.
[[nodiscard]] RequestTraits traits_of(const v1::ClientMessage& request, bool has_status);

}  // namespace tilebout::server
