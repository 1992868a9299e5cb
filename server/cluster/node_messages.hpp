#pragma once

#include <optional>

#include "server/core/runtime/session_handle.hpp"
#include "tilebout/cluster/v1/letters.pb.h"

namespace tilebout::server::cluster {

namespace pb = tilebout::cluster::v1;

// The .proto file keeps the names that release 1 gave: a Parcel is the payload of one packet.
using NodeMessage = pb::Letter;

// The core's values as they stand in node messages, and back.

[[nodiscard]] pb::Arrival arrival_of(const to_lobby::Arrival& local);
[[nodiscard]] Account account_in(const pb::Arrival& arrival);

[[nodiscard]] pb::Admission admission_to(std::optional<Seat> seat);
[[nodiscard]] std::optional<Seat> seat_in(const pb::Admission& admission);

[[nodiscard]] pb::Ending ending_of(const to_lobby::MatchOver& over);
[[nodiscard]] to_lobby::MatchOver match_over_in(const NodeMessage& message);

}  // namespace tilebout::server::cluster
