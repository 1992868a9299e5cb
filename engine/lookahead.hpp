#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/dice.hpp"
#include "engine/direction.hpp"
#include "engine/odds.hpp"
#include "engine/position.hpp"

namespace tilebout {

struct LookaheadError {
  std::string message;
};

// A match or a solo game as one seat faces it, which can be played on without the seed. Wherever a
// Match would draw, a Lookahead stops, lists the possible spawns and lets its caller place one. It
// is a value. Not public.
//
// Its time is the first moment at which the pace lets its seat move, so a move is never too soon.
// The stones and limits that are due by then count as due. The other seat may be allowed to move
// earlier, and `swapped` can therefore go back by up to one pace, but never past an event.
class Lookahead {
 public:
  struct State {
    Position position;  // In solo, a race with no target, and only its first seat is used.
    Seat seat = Seat::first;
    MatchTime now{};            // Nobody moves before this.
    std::optional<Seat> mover;  // Whose move still lacks its tile.
    bool solo = false;
  };

  using Next = Result<Lookahead, LookaheadError>;

  // Refuses what the rules have no place for, and ends a match that is over by its boards or clock.
  static Next from(State state);
  static Next solo(const Board& board, Score score, bool lacks_tile = false);

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Board& board() const { return state_.position.board_of(state_.seat); }
  [[nodiscard]] MatchTime now() const;
  [[nodiscard]] std::optional<Outcome> outcome() const;

  // On the clock of `whose` if the seats take turns, and otherwise of the match. Not for solo.
  [[nodiscard]] MatchTime time_left(Seat whose) const;
  [[nodiscard]] MatchTime time_until(MatchTime time) const;

  // Why the seat cannot move, if it cannot.
  [[nodiscard]] std::optional<LookaheadError> obstacle() const;
  [[nodiscard]] std::vector<Direction> legal() const;

  // On whose board a tile or a stone has to land before anything else can happen.
  [[nodiscard]] std::optional<Seat> spawn_seat() const;
  [[nodiscard]] std::vector<PossibleSpawn> spawns() const;

  // All of the move but its spawn.
  Next play(Direction direction) const;
  Next place(Spawn spawn) const;
  Next wait(MatchTime time) const;
  Next swapped() const;

  // With all that has to land placed by chance.
  [[nodiscard]] Lookahead settled(Dice& dice) const;

 private:
  explicit Lookahead(State state);

  [[nodiscard]] MatchTime time_of_move() const;
  [[nodiscard]] std::optional<LookaheadError> obstacle_to_waiting() const;

  State state_;
};

}  // namespace tilebout
