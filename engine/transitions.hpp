#pragma once

#include <optional>

#include "engine/match.hpp"
#include "engine/modes/definition.hpp"

// The parts of a match's events that need no chance. A Match completes each event with a draw, and
// a Lookahead with whatever its caller picks. Not public.
namespace tilebout {

// All of a move up to its spawn. Unless it is refused, calls `then` with the board to spawn on.
template <class Then>
std::optional<Refusal> begin_move(Position& position, Seat seat, Direction direction, MatchTime now,
                                  Then then) {
  const ModeDefinition& mode = definition_of(position.rules);
  if (position.outcome) return Refusal::over;
  if (now < position.at || now < position.earliest_move(seat)) return Refusal::too_soon;
  if (mode.traits.takes_turns && seat != position.turn) return Refusal::not_your_turn;
  const Slide slide = move(position.board_of(seat), direction);
  if (!slide.changed) return Refusal::no_change;

  const Board board = mode.referee.settle(position, seat, slide, now);
  position.scores[seat] += slide.gained;
  position.moved_at[seat] = now;
  then(board);
  return std::nullopt;
}

// The oldest stone leaves the queue of `seat`.
inline void begin_fall(Position& position, Seat seat) {
  position.incoming[seat].erase(position.incoming[seat].begin());
}

// Gives `seat` the board on which a tile or a stone has landed, and asks whether that ends the
// match.
inline void end_event(Position& position, Seat seat, const Board& board, MatchTime at) {
  position.boards[position.board_owner(seat)] = board;
  position.at = at;
  position.outcome = definition_of(position.rules).referee.judge(position, seat);
  ++position.seq;
}

}  // namespace tilebout
