#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/bots/master/game.hpp"
#include "engine/recording.hpp"
#include "engine/replay.hpp"

// Skill and luck apart, by level 6's networks. docs/review.md has the method. Not public.
namespace tilebout::review {

enum class Grade : std::uint8_t { sound, mistake, blunder };

struct ReviewedMove {
  Direction played = Direction::left;
  Direction best = Direction::left;  // The one played, if none was better.
  bots::Worths values;
  float loss = 0;
  float luck = 0;  // Of its spawn, and of the stones that fell on the seat before its next move.
  Grade grade = Grade::sound;
  bool turning_point = false;
};

struct SeatReview {
  std::vector<ReviewedMove> moves;
  double accuracy = 100;
  double loss = 0;
  double luck = 0;
  std::string verdict;  // It addresses the seat's player as "you".
};

struct Review {
  bots::ValueUnit unit = bots::ValueUnit::points;
  std::vector<SeatReview> seats;  // One for a solo game.
  std::vector<float> standing;    // For the first seat: at the start, and after each move.
  std::string_view not_measured;
};

struct Unreviewable {
  std::string cause;  // As in "there is no network for a race on 5x5".
};

// Reviews one game a few moves at a time, so that its caller can show progress and take turns. For
// one thread at a time.
class Reviewer {
 public:
  // A replay must verify. Neither call unpacks a network: the first `advance` does.
  static Result<Reviewer, Unreviewable> of(const Replay& replay);
  static Result<Reviewer, Unreviewable> of(const Recording& recording);

  Reviewer(Reviewer&&) noexcept;
  Reviewer& operator=(Reviewer&&) noexcept;
  ~Reviewer();

  // Reviews up to so many more moves, at under a millisecond each. False once all are done.
  bool advance(std::size_t moves);

  // Of both seats.
  [[nodiscard]] std::size_t moves_done() const;
  [[nodiscard]] std::size_t moves_in_all() const;

  // Reviews what is left first.
  [[nodiscard]] Review finish() &&;

 private:
  struct State;

  explicit Reviewer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

// The value of `after` to `seat`, less the exact mean over all that could have come in place of the
// tile or stone that has just landed on `placed_cell` of its board. It takes a few microseconds.
[[nodiscard]] float luck_of(const bots::Game& game, const Position& after, Seat seat,
                            int placed_cell);

}  // namespace tilebout::review
