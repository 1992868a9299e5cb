#pragma once

#include <string>
#include <variant>

#include "engine/recording.hpp"
#include "engine/replay.hpp"
#include "server/core/storage/finished_games.hpp"
#include "server/review/request.hpp"

// Reading the game that a review is asked for. All of it is for a query thread.
namespace tilebout::server::reviews {

using Game = std::variant<Replay, Recording>;

[[nodiscard]] Refusal refusal(Refusal::Cause cause, std::string text, Duration retry_after = {});

// The subject is no key. Refuses a game that may still be in play. Throws StoreError.
Result<Game, Refusal> game_for(const Subject& subject, StoreReader& reader, FinishedGames& games);

// The same for a game whether it comes by its id or as any kind of file. It has no part of a name.
// Another version of the server may have other networks, and so gives other keys.
[[nodiscard]] std::string key_of(const Game& game, const std::string& version);

}  // namespace tilebout::server::reviews
