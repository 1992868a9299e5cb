#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/direction.hpp"
#include "engine/position.hpp"
#include "tilebout/v1/run.pb.h"

// What a bot is asked, answers and is told.
namespace tilebout::client {

// What a Position does not tell of the moves that led to it.
struct MovesSoFar {
  BySeat<std::uint32_t> counts;
  BySeat<std::optional<Direction>> last;

  void add(Seat seat, Direction direction) {
    ++counts[seat];
    last[seat] = direction;
  }
};

// One decision. The seat has a move.
struct Question {
  const Position& position;
  Seat seat;
  MatchTime now;
  std::uint64_t luck;  // For a bot that wants chance, and the same games from the same seed.
  bool solo = false;   // Then the position is a race with no target, and no opponent.
  std::string_view match_id;
  MovesSoFar moves;
};

// The question in a solo game after so many moves. `position` is from `solo_position_of`.
[[nodiscard]] Question solo_question(const Position& position, std::string_view id,
                                     std::uint32_t moves, std::uint64_t luck);
[[nodiscard]] Position solo_position_of(const Board& board, Score score);

struct Answer {
  // It changes the board. With none, a bot that is reloading asks to be asked again once loaded.
  std::optional<Direction> direction;
  std::chrono::nanoseconds thought;
  std::string note;  // Printable.
};

// How a game has ended, as one of its players sees it.
struct Ending {
  std::string_view match_id;
  Seat seat = Seat::first;
  std::string_view result;
  std::string_view cause;
  Score score = 0;
  std::optional<Score> opponent_score;
  std::uint32_t moves = 0;
};

// In the words that a match has, where it has one.
[[nodiscard]] std::string_view cause_of(v1::RunEnd end);

[[nodiscard]] Ending match_ending(std::string_view id, Seat seat, const Outcome& outcome,
                                  const BySeat<Score>& scores, const MovesSoFar& moves);
[[nodiscard]] Ending solo_ending(std::string_view id, v1::RunEnd end, Score score,
                                 std::uint32_t moves);

// The bot gives up this match, and may be asked again in the next.
struct Forfeit {
  std::string cause;
};

}  // namespace tilebout::client
