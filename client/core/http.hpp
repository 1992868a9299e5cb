#pragma once

#include <string>
#include <string_view>

#include "client/core/address.hpp"
#include "engine/rules.hpp"
#include "tilebout/v1/http.pb.h"

// The server's HTTP routes. Each blocks, for ten seconds at most, and throws Failure.
namespace tilebout::client {

[[nodiscard]] v1::Replay fetch_replay(const Address& server, std::string_view match_id);
[[nodiscard]] v1::Series fetch_series(const Address& server, std::string_view series_id);

// `page` is empty, or the `next_page` of the last answer.
[[nodiscard]] v1::LiveMatches fetch_live_matches(const Address& server, std::string_view page = {});
[[nodiscard]] v1::Profile fetch_profile(const Address& server, std::string_view name,
                                        std::string_view page = {});
[[nodiscard]] v1::Leaderboard fetch_leaderboard(const Address& server, Mode mode, bool bots,
                                                std::string_view page = {});

}  // namespace tilebout::client
