#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/bots/master/packed_weights.hpp"
#include "engine/bots/search.hpp"

namespace tilebout::bots {

// The games in which one thread teaches a network. Not public.
class Course {
 public:
  struct Lesson {
    std::int64_t moves = 0;
    double result = 0;  // Its mean over many lessons shows how well the network plays.
  };

  virtual ~Course() = default;

  // Plays a game or a stretch of one by the weights, and corrects them. It takes some milliseconds.
  virtual Lesson practise(LearnedWeights& weights) = 0;
};

enum class ValueUnit : std::uint8_t {
  points,   // That are still to come.
  percent,  // The chance of winning or, in solo, of surviving.
};

struct GameTraits {
  std::string_view name;  // Of its network's file, and for `train --game`.
  std::size_t weights = 0;
  Packing packing;
  std::string_view lesson_result;  // What the mean of `Lesson::result` is, as in "mean score".

  ValueUnit unit = ValueUnit::points;
  std::string_view not_measured;  // A sentence on what its values leave out.
};

// For level 6's moves, which take under a millisecond on average.
inline constexpr int master_budget = 8'000;

// One game that level 6 has a network for: how the network sees a position, learns and is searched.
// A solo game is a race with no target, played by the first seat. Not public. Games hold no state.
//
// Values are in the traits' unit, for the seat that is named, and never below 0. They come from the
// boards, the scores and the stones, and never from `Position::outcome`, so that a review can ask
// what another spawn would have been worth. The time is `Position::at`.
class Game {
 public:
  [[nodiscard]] virtual const GameTraits& traits() const = 0;

  // Whether the network is for these rules and this board.
  [[nodiscard]] virtual bool covers(const Position& position) const = 0;

  [[nodiscard]] virtual std::unique_ptr<Course> new_course(std::uint64_t seed) const = 0;

  // Of each slide that `seat` could make now. With no budget it looks no spawn ahead, and takes
  // about a microsecond. A budget counts positions tried: each 1,000 take at most about 0.2 ms.
  [[nodiscard]] virtual Worths values_of_moves(const PackedWeights& weights,
                                               const Position& position, Seat seat,
                                               int budget) const = 0;

  // What level 6 chooses its move by, with `effort` times its usual search.
  [[nodiscard]] virtual Worths worths_to_master(const PackedWeights& weights,
                                                const Position& position, Seat seat,
                                                int effort) const {
    return values_of_moves(weights, position, seat, master_budget * effort);
  }

  // With the best next move, whoever has it, and with no spawn ahead. Also if the game is over.
  [[nodiscard]] virtual float value_of(const PackedWeights& weights, const Position& position,
                                       Seat seat) const = 0;

  // How the game stands for the first seat. It differs from its value where that leaves out the
  // opponent.
  [[nodiscard]] virtual float standing_of(const PackedWeights& weights,
                                          const Position& position) const {
    return value_of(weights, position, Seat::first);
  }

  // Whether `seat`, which is reloading, had better not move until it is loaded.
  [[nodiscard]] virtual bool waits_to_reload(const PackedWeights& /*weights*/,
                                             const Position& /*position*/, Seat /*seat*/,
                                             Direction /*chosen*/) const {
    return false;
  }

 protected:
  ~Game() = default;
};

// As a `Game` takes a solo game.
[[nodiscard]] inline Position solo_position(const Board& board) {
  return {.rules = {.mode = Mode::race, .board_size = board.size()}, .boards = {board}};
}

[[nodiscard]] std::span<const Game* const> all_games();

// Null if there is none.
[[nodiscard]] const Game* game_named(std::string_view name);
[[nodiscard]] const Game* game_of(const Position& position);

// The network that ships for a game. It is unpacked by the first call, from any thread, and kept.
[[nodiscard]] const PackedWeights& shipped_weights(const Game& game);

}  // namespace tilebout::bots
