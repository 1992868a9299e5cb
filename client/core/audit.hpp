#pragma once

#include <optional>

#include "client/core/address.hpp"
#include "client/core/mirror.hpp"
#include "engine/replay.hpp"
#include "tilebout/v1/http.pb.h"

// The check of `tilebout verify`, on what a client saw of a match that has ended.
namespace tilebout::client {

// Verifies `moves` against the commitment, the rules and the result that the mirror was given, and
// requires that the client's own entropy was used and that each snapshot and delta was the true
// one.
[[nodiscard]] std::optional<Difference> audit(
    const Mirror& mirror, const google::protobuf::RepeatedPtrField<v1::Replay::Move>& moves);

// With the moves that the mirror saw or, if it may have missed some, with the server's. That
// blocks, and throws Failure if they cannot be had, as when the match `is_set_aside`.
[[nodiscard]] std::optional<Difference> audit(const Mirror& mirror, const Address& server);

}  // namespace tilebout::client
