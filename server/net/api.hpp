#pragma once

#include "server/net/route.hpp"

namespace tilebout::server::net {

// Runs on an archive's thread. May throw StoreError.
[[nodiscard]] HttpReply answer(const Route& route, Archive& archive, WallTime now);

}  // namespace tilebout::server::net
