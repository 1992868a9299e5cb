#pragma once

#include "server/core/lobby/lobby_context.hpp"

namespace tilebout::server {

// Serves a Watch. A live match's room gets a spectator, and a finished match is read and shown.
void watch(LobbyContext& lobby, const Request& request);

}  // namespace tilebout::server
