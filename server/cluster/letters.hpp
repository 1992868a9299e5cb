#pragma once

#include <optional>

#include "server/core/attendee.hpp"
#include "tilebout/cluster/v1/letters.pb.h"

namespace tilebout::server::cluster {

namespace post = tilebout::cluster::v1;
using post::Letter;

// The core's values as they stand in letters, and back.

[[nodiscard]] post::Arrival arrival_of(const Account& account, const Origin& origin);
[[nodiscard]] Account account_in(const post::Arrival& arrival);

[[nodiscard]] post::Admission admission_to(std::optional<Seat> seat);
[[nodiscard]] std::optional<Seat> seat_in(const post::Admission& admission);

[[nodiscard]] post::Ending ending_of(const to_lobby::MatchOver& over);
[[nodiscard]] to_lobby::MatchOver match_over_in(const Letter& letter);

}  // namespace tilebout::server::cluster
