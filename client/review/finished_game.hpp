#pragma once

#include <string>
#include <variant>
#include <vector>

#include "engine/review/review.hpp"
#include "tilebout/v1/http.pb.h"
#include "tilebout/v1/run.pb.h"

// Games that are over, as the console reviews them. `source` names the file or the id in a Failure,
// which is thrown for a replay that does not verify.
namespace tilebout::client {

[[nodiscard]] Recording verified_recording(const v1::RunReplay& run, const std::string& source);

// A match or a solo game. Its moves have one index, from 0, in the order in which they were made.
class FinishedGame {
 public:
  struct Turn {
    Seat seat;
    std::size_t number;  // The seat's own, from 1.
    std::int64_t step;   // How many moves, and falls of stones, came before it.
  };

  FinishedGame(const v1::Replay& match, const std::string& source);
  FinishedGame(Recording solo, std::string title);

  [[nodiscard]] Result<review::Reviewer, review::Unreviewable> reviewer() const;

  // What was played, by whom, and how it ended.
  [[nodiscard]] const std::string& heading() const { return heading_; }

  [[nodiscard]] bool is_solo() const { return std::holds_alternative<Recording>(game_); }
  [[nodiscard]] bool is_race() const;
  [[nodiscard]] const std::vector<Turn>& turns() const { return turns_; }

  // Printable. Empty in solo.
  [[nodiscard]] const std::string& name_of(Seat seat) const { return names_[seat]; }

  // That the move was made on. It plays the game again to find it.
  [[nodiscard]] Board board_before(std::size_t move) const;

 private:
  std::variant<Replay, Recording> game_;
  std::string heading_;
  BySeat<std::string> names_;
  std::vector<Turn> turns_;
};

// The game must outlive it.
struct ReviewedGame {
  const FinishedGame& game;
  review::Review review;

  [[nodiscard]] const review::SeatReview& of(Seat seat) const {
    return review.seats.at(index_of(seat));
  }
  [[nodiscard]] const review::ReviewedMove& move(std::size_t index) const {
    const FinishedGame::Turn turn = game.turns().at(index);
    return of(turn.seat).moves.at(turn.number - 1);
  }
};

}  // namespace tilebout::client
