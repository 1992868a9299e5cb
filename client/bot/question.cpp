#include "client/bot/question.hpp"

#include "engine/bots/master/game.hpp"

namespace tilebout::client {
namespace {

std::string_view result_for(Seat seat, const Outcome& outcome) {
  if (outcome.winner) return outcome.winner == seat ? "won" : "lost";
  return outcome.reason == EndReason::aborted ? "aborted" : "drawn";
}

}  // namespace

std::string_view cause_of(v1::RunEnd end) {
  switch (end) {
    case v1::RUN_END_LOCKED: return name_of(EndReason::locked);
    case v1::RUN_END_TIME: return name_of(EndReason::time);
    case v1::RUN_END_FORFEIT: return name_of(EndReason::forfeit);
    case v1::RUN_END_CUT_OFF: return "cut off";
    case v1::RUN_END_GIVEN_UP: return "given up";
    default: break;
  }
  return name_of(EndReason::aborted);
}

Question solo_question(const Position& position, std::string_view id, std::uint32_t moves,
                       std::uint64_t luck) {
  return {position, Seat::first, {}, luck, true, id, {.counts = {moves, 0}}};
}

Position solo_position_of(const Board& board, Score score) {
  Position position = bots::solo_position(board);
  position.scores.first = score;
  return position;
}

Ending match_ending(std::string_view id, Seat seat, const Outcome& outcome,
                    const BySeat<Score>& scores, const MovesSoFar& moves) {
  return {id,
          seat,
          result_for(seat, outcome),
          name_of(outcome.reason),
          scores[seat],
          scores[other(seat)],
          moves.counts[seat]};
}

Ending solo_ending(std::string_view id, v1::RunEnd end, Score score, std::uint32_t moves) {
  return {id, Seat::first, "ended", cause_of(end), score, std::nullopt, moves};
}

}  // namespace tilebout::client
