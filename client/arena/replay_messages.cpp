#include "client/arena/replay_messages.hpp"

#include <fmt/format.h>

#include "client/arena/sheet.hpp"
#include "proto/replay.hpp"
#include "proto/run.hpp"

namespace tilebout::arena {
namespace {

std::string replay_id_of(const Field& field, std::int64_t number) {
  return fmt::format("{}-{}", field.seed, id_for_bots(number));
}

v1::Player seat_entrant(const Field& field, std::size_t entrant, Seat seat,
                        v1::ArenaRecord& transcript) {
  transcript.set_feedback(field.programs.feedback);
  if (field.entrants[entrant].is_program()) transcript.add_programs(wire::to_wire(seat));
  v1::Player player;
  player.set_name(shown(field.entrants[entrant].name));
  player.set_bot(true);
  return player;
}

}  // namespace

std::string id_for_bots(std::int64_t number) { return fmt::format("{:05}", number); }

std::string id_for_bots(const std::string& replay_id) {
  return replay_id.substr(replay_id.find('-') + 1);
}

v1::Replay message_of(const PlayedMatch& match, const Field& field, std::int64_t number,
                      BySeat<std::size_t> entrants) {
  v1::Replay message = wire::to_wire(match.replay, {});
  message.mutable_match()->set_id(replay_id_of(field, number));
  v1::ArenaRecord& transcript = *message.mutable_arena() = match.transcript;
  for (const Seat seat : both_seats) {
    *message.mutable_match()->add_players() = seat_entrant(field, entrants[seat], seat, transcript);
    if (const auto& forfeit = match.conduct[seat].forfeit) {
      message.mutable_result()->set_forfeit_cause(forfeit->cause);
    }
  }
  return message;
}

v1::RunReplay message_of(const PlayedSolo& game, const Field& field, std::int64_t number,
                         std::size_t entrant) {
  const RunReplay& replay = game.replay;
  v1::RunReplay message;
  v1::ArenaRecord& transcript = *message.mutable_arena() = game.transcript;
  v1::RunInfo& info = *message.mutable_run();
  info.set_id(replay_id_of(field, number));
  info.set_board(std::string{replay.kind->name});
  *info.mutable_player() = seat_entrant(field, entrant, Seat::first, transcript);
  info.set_seed_commitment(replay.commitment);
  info.set_move_interval_ms(wire::to_wire(replay.move_interval));
  for (const RunMove& move : replay.moves) {
    v1::RunReplay::Move& written = *message.add_moves();
    written.set_direction(wire::to_wire(move.direction));
    written.set_at_ms(move.at.count());
  }
  message.set_score(wire::score_to_wire(replay.score));
  message.set_end(game.end);
  message.set_seed(replay.seed);
  *message.mutable_splits() = wire::to_wire(replay.splits);
  *message.mutable_board() = wire::to_wire(replay.board.value());
  if (game.conduct.forfeit) message.set_forfeit_cause(game.conduct.forfeit->cause);
  return message;
}

}  // namespace tilebout::arena
