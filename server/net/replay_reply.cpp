#include "server/net/replay_reply.hpp"

#include "server/net/moves_tail.hpp"
#include "tilebout/v1/http.pb.h"

namespace tilebout::server::net {

HttpReply replay_reply(const StoredMatch& match, const std::shared_ptr<const FinishedGame>& game) {
  v1::Replay replay;
  *replay.mutable_match() = match.opening.info();
  *replay.mutable_result() = match.result.value();
  *replay.mutable_boards() = game->last_position.boards();
  const auto write = [game](std::size_t i, wire::Scratchpad& pad) {
    pad.text(R"({"seat":)");
    pad.decimal(game->moves[i].seat);
    pad.text(",");
    write_direction(static_cast<v1::Direction>(game->moves[i].direction), pad);
    pad.text(R"(,"atMs":)");
    pad.decimal(game->times_ms[i]);
    pad.text("}");
  };
  return reply_with_moves(replay, {game->moves.size(), game->memory(), write});
}

}  // namespace tilebout::server::net
