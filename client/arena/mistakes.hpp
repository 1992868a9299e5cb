#pragma once

#include <string>
#include <vector>

#include "client/arena/arena.hpp"
#include "client/arena/sheet.hpp"
#include "tilebout/v1/http.pb.h"

// `arena --review`: each bot's costliest mistakes over a whole run.
namespace tilebout::arena {

struct Mistake {
  std::string game_id;
  Seat seat = Seat::first;
  std::size_t number = 0;  // Of the seat's own moves, from 1.
  Board board;
  Direction played = Direction::left;
  Direction best = Direction::left;
  float loss = 0;
  std::string note;
  std::string description;  // For a terminal, with the board.
};

// One bot's moves, in a game or in many.
struct GradedPlay {
  static constexpr std::size_t most_listed = 10;

  std::size_t entrant = 0;
  std::int64_t moves = 0;
  std::int64_t mistakes = 0;  // With the blunders.
  double accuracy_times_moves = 0;
  std::string_view measure;
  bool in_points = false;
  std::vector<Mistake> costliest;
};

// These give nothing for an entrant that is not to be reviewed. They take about half a millisecond
// a move, so they are for the thread that played the game.
[[nodiscard]] std::vector<GradedPlay> grade(const v1::Replay& match, const Field& field,
                                            BySeat<std::size_t> entrants);
[[nodiscard]] std::vector<GradedPlay> grade(const v1::RunReplay& game, const Field& field,
                                            std::size_t entrant);

class MistakeLists {
 public:
  // The field outlives this.
  explicit MistakeLists(const Field& field);

  void add(const std::vector<GradedPlay>& game);

  // Empty if there is no review.
  [[nodiscard]] std::string to_text() const;
  void add_to(Json& results) const;

 private:
  [[nodiscard]] std::string text_for(const GradedPlay& play) const;

  const Field& field_;
  std::vector<GradedPlay> plays_;  // Of the entrants that are reviewed.
};

}  // namespace tilebout::arena
