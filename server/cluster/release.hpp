#pragma once

#include <cstdint>

#include "tilebout/v1/client.pb.h"

namespace tilebout::server::cluster {

// Nodes of two releases run together during an upgrade. Each packet says which its sender is, and a
// request is passed on only once every node knows its kind, and the kind of match that it asks for.
// Release 1 would take one that it does not know for a cancel or a resignation.
struct Release {
  // 1 is version 0.1.0, which does not say, and 2 is 0.2.0.
  static constexpr std::uint32_t first = 1;

  std::uint32_t number = 2;

  // The oldest release that can serve the request. Tests put a later release's in its place.
  std::uint32_t (*needed_for)(const v1::ClientMessage&) = oldest_that_serves;

 private:
  static std::uint32_t oldest_that_serves(const v1::ClientMessage& request);
};

}  // namespace tilebout::server::cluster
