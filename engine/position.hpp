#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/board.hpp"
#include "engine/rules.hpp"
#include "engine/seat.hpp"

namespace tilebout {

// From a throw to the moment when the stone is due, in version 1. `traits_of` has it for any
// version.
inline constexpr MatchTime stone_flight{1000};

// No server gives `forfeit`: it is how the arena ends the match of a program that has failed.
enum class EndReason : std::uint8_t { target, locked, time, idle, resigned, aborted, forfeit };

[[nodiscard]] std::string_view name_of(EndReason reason);

struct Outcome {
  std::optional<Seat> winner;  // Absent for a draw or an abort.
  EndReason reason = EndReason::aborted;
  MatchTime at{};

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

// All that players, spectators and bots can see of a match: everything but the draws to come.
struct Position {
  Rules rules;
  BySeat<Board> boards;  // When the seats take turns only the first is in use: see `board_of`.
  BySeat<Score> scores;
  BySeat<std::optional<MatchTime>> moved_at;
  BySeat<std::vector<MatchTime>> incoming;  // When each stone is due, oldest first.
  BySeat<MatchTime> clocks;                 // As of the last move.
  Seat turn = Seat::first;
  std::uint32_t seq = 0;  // How many events there have been.
  MatchTime at{};         // The time of the last one.
  std::optional<Outcome> outcome;
  BySeat<MatchTime> loaded_at;  // From when each seat's tiles throw. 0 under rules with no reload.

  // The seat whose entry in `boards`, and whose stream of spawns, `seat` plays with.
  [[nodiscard]] Seat board_owner(Seat seat) const;
  [[nodiscard]] const Board& board_of(Seat seat) const { return boards[board_owner(seat)]; }

  // The seat with the higher score.
  [[nodiscard]] std::optional<Seat> leader() const;

  // Whether `seat` has a move that the rules allow, now or once the pace lets it.
  [[nodiscard]] bool can_move(Seat seat) const;

  // The first moment at which the pace allows `seat` its next move.
  [[nodiscard]] MatchTime earliest_move(Seat seat) const;

  // Since when `seat` could have moved: its own last move or, with turns, the opponent's.
  [[nodiscard]] MatchTime waiting_since(Seat seat) const;

  // When `seat` loses unless it moves, by the idle limit or by its chess clock.
  [[nodiscard]] std::optional<MatchTime> move_deadline(Seat seat) const;

  // What the chess clock of `seat` shows at `now`.
  [[nodiscard]] MatchTime clock_at(Seat seat, MatchTime now) const;

  friend bool operator==(const Position&, const Position&) = default;
};

}  // namespace tilebout
