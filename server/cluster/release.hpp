#pragma once

#include <cstdint>

#include "server/core/base/request_traits.hpp"

namespace tilebout::server::cluster {

// Nodes of two releases run together during an upgrade. Each packet says which its sender is, and a
// request is passed on only once every node knows its kind, and the kind of match that it asks for.
// Release 1 would take one that it does not know for a cancel or a resignation.
struct Release {
  std::uint32_t number = this_release;

  // The oldest release that can serve the request. Tests put a later release's in its place.
  std::uint32_t (*needed_for)(const v1::ClientMessage&) = [](const v1::ClientMessage& request) {
    return traits_of(request, true).release;
  };
};

}  // namespace tilebout::server::cluster
