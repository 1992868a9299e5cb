#pragma once

#include "client/arena/arena.hpp"
#include "client/arena/games.hpp"
#include "tilebout/v1/http.pb.h"

// The arena's games as their files have them. `number` counts a run's games from 1, and an entrant
// is a place in the field.
namespace tilebout::arena {

// A replay's id is the run's seed, a dash and this. A bot is told no more, since it could work out
// every tile from the seed.
[[nodiscard]] std::string id_for_bots(std::int64_t number);
[[nodiscard]] std::string id_for_bots(const std::string& replay_id);

[[nodiscard]] v1::Replay message_of(const PlayedMatch& match, const Field& field,
                                    std::int64_t number, BySeat<std::size_t> entrants);
[[nodiscard]] v1::RunReplay message_of(const PlayedSolo& game, const Field& field,
                                       std::int64_t number, std::size_t entrant);

}  // namespace tilebout::arena
