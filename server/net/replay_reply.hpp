#pragma once

#include <memory>

#include "server/core/storage/finished_games.hpp"
#include "server/net/http_reply.hpp"

namespace tilebout::server::net {

// A Replay as protobuf writes it in JSON, with the moves, which can be megabytes, in its tail.
[[nodiscard]] HttpReply replay_reply(const StoredMatch& match,
                                     const std::shared_ptr<const FinishedGame>& game);

}  // namespace tilebout::server::net
