#pragma once

#include "server/core/storage/finished_games.hpp"
#include "server/net/route.hpp"

namespace tilebout::server::net {

struct ApiSources {
  StoreReader& reader;
  FinishedGames& games;
  WallTime now;
};

// Runs on an archive's thread. May throw StoreError.
[[nodiscard]] HttpReply answer(const Route& route, const ApiSources& sources);

}  // namespace tilebout::server::net
