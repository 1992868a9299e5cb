#pragma once

#include <memory>

#include "server/core/runtime/context.hpp"
#include "server/core/runtime/rooms.hpp"

namespace tilebout::server {

// The lobby with every organiser. Its first message must be a `to_lobby::Resume`.
[[nodiscard]] std::unique_ptr<Actor<LobbyMessage>> make_lobby(const Context& context, Rooms& rooms);

// What is wrong with a tournament's rows, if anything.
[[nodiscard]] std::optional<std::string> damage_in_tournament(const StoredTournament& rows);

}  // namespace tilebout::server
