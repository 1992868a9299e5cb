#pragma once

#include <string>
#include <vector>

#include "tilebout/v1/client.pb.h"

// More requests that need a Status. Not public.
namespace tilebout::client::request {

// For the first opponent who wants `rules`, or the same settings in one of the `other_modes`.
[[nodiscard]] v1::ClientMessage seek_any(const v1::Rules& rules,
                                         const std::vector<v1::Mode>& other_modes);

// A match that leaves the player's seek standing.
[[nodiscard]] v1::ClientMessage house_meanwhile(const v1::Rules& rules, std::uint32_t level);

// With an empty name it asks for a code that anyone can use.
[[nodiscard]] v1::ClientMessage challenge_player(const std::string& name, const v1::Rules& rules,
                                                 std::uint32_t first_to);
[[nodiscard]] v1::ClientMessage decline(const std::string& code);
[[nodiscard]] v1::ClientMessage refuse_challenges(bool refuses);

}  // namespace tilebout::client::request
