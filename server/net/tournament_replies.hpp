#pragma once

#include "server/net/api.hpp"
#include "tilebout/v1/http.pb.h"

// The answers to the routes about tournaments. Each may throw StoreError.
namespace tilebout::server::net {

[[nodiscard]] v1::Tournaments list_tournaments(TournamentQuery query, const ApiSources& sources);

[[nodiscard]] HttpReply look_up(const route::Tournaments& asked, const ApiSources& sources);
[[nodiscard]] HttpReply look_up(const route::Tournament& asked, const ApiSources& sources);
[[nodiscard]] HttpReply look_up(const route::Pairings& asked, const ApiSources& sources);

}  // namespace tilebout::server::net
