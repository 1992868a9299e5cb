#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/slide.hpp"
#include "engine/spawn.hpp"

namespace tilebout {

// Gives draw number `n`, and the same one whenever it is asked again. That is what lets undo
// restore the random source: the game only has to remember a count.
using RandomSource = std::function<Draw(std::uint64_t n)>;

// Turns a draw into a tile on one of the board's empty cells.
using SpawnStrategy = std::function<Spawn(const Board&, Draw)>;

// The same draws for the same seed, on every platform and in every release.
[[nodiscard]] RandomSource seeded_source(std::uint64_t seed);

struct SoloSetup {
  Board board;  // If it is empty, the game starts with two spawns.
  std::int64_t target_tile = 2048;
  RandomSource random = seeded_source(0);
  SpawnStrategy spawn = classic_spawn;
};

// The classic game, for one player on one thread.
class SoloGame {
 public:
  explicit SoloGame(SoloSetup setup);

  // Slides and spawns, and returns the spawn. A slide that changes nothing is no move.
  std::optional<Spawn> play(Direction direction);

  // Takes back one move. False at the start of the game.
  bool undo();

  [[nodiscard]] const Board& board() const { return history_.back().board; }
  [[nodiscard]] Score score() const { return history_.back().score; }
  [[nodiscard]] std::size_t moves() const { return history_.size() - 1; }
  [[nodiscard]] bool won() const { return is_won(board(), setup_.target_tile); }
  [[nodiscard]] bool locked() const { return is_locked(board()); }

 private:
  struct State {
    Board board;
    Score score = 0;
    std::uint64_t draws = 0;
  };

  Spawn spawn_on(State& state) const;

  SoloSetup setup_;
  std::vector<State> history_;
};

}  // namespace tilebout
