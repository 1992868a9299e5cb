// Random 4x4 games to their end (move, spawn, locked), on Grid4 and on a plain array. Both play the
// very same games, and the run stops if their scores differ.

#include <benchmark/benchmark.h>

#include "engine/dice.hpp"
#include "engine/grid4.hpp"

namespace tilebout {
namespace {

// The loop that anyone would write first.
class ArrayGame {
 public:
  bool move(Direction direction, Score& score) {
    bool changed = false;
    for (int line = 0; line < 4; ++line) {
      std::array<int, 4> slid{};
      int count = 0;
      bool may_merge = false;
      for (int i = 0; i < 4; ++i) {
        const int tile = at(direction, line, i);
        if (tile == 0) continue;
        if (may_merge && slid[count - 1] == tile) {
          score += slid[count - 1] *= 2;
          may_merge = false;
        } else {
          slid[count++] = tile;
          may_merge = true;
        }
      }
      for (int i = 0; i < 4; ++i) {
        changed |= at(direction, line, i) != slid[i];
        at(direction, line, i) = slid[i];
      }
    }
    return changed;
  }

  void spawn(Draw draw) {
    std::array<int, 16> empty{};
    std::uint64_t count = 0;
    for (int cell = 0; cell < 16; ++cell) {
      if (tiles_[cell] == 0) empty[count++] = cell;
    }
    tiles_[empty[draw.a * count >> 32]] = std::uint64_t{draw.b} * 10 >> 32 == 0 ? 4 : 2;
  }

  [[nodiscard]] bool locked() const {
    for (int cell = 0; cell < 16; ++cell) {
      if (tiles_[cell] == 0 || (cell % 4 < 3 && tiles_[cell] == tiles_[cell + 1]) ||
          (cell < 12 && tiles_[cell] == tiles_[cell + 4])) {
        return false;
      }
    }
    return true;
  }

 private:
  int& at(Direction direction, int line, int i) {
    constexpr std::array wall{0, 3, 0, 12};
    constexpr std::array across{4, 4, 1, 1};
    constexpr std::array along{1, -1, 4, -4};
    const auto way = static_cast<std::size_t>(direction);
    return tiles_[wall[way] + line * across[way] + i * along[way]];
  }

  std::array<int, 16> tiles_{};
};

class VectorGame {
 public:
  bool move(Direction direction, Score& score) {
    const Grid4::Slide slide = grid_.slide(direction);
    if (slide.grid == grid_) return false;
    score += slide.gained();
    grid_ = slide.grid;
    return true;
  }

  void spawn(Draw draw) { grid_ = grid_.spawned(draw); }
  [[nodiscard]] bool locked() const { return grid_.is_locked(); }

 private:
  Grid4 grid_;
};

template <class Game>
Score play_out(Dice& dice, std::int64_t& moves) {
  Game game;
  Score score = 0;
  game.spawn(dice.draw());
  game.spawn(dice.draw());
  for (;;) {
    if (!game.move(all_directions[dice.roll() % 4], score)) continue;
    game.spawn(dice.draw());
    ++moves;
    if (game.locked()) return score;
  }
}

template <class Game>
void playouts(benchmark::State& state) {
  std::int64_t moves = 0;
  Dice dice{1};
  Dice twin{1};
  for (int i = 0; i < 100; ++i) {
    TILEBOUT_CHECK(play_out<Game>(dice, moves) == play_out<ArrayGame>(twin, moves));
  }
  moves = 0;
  while (state.KeepRunning()) benchmark::DoNotOptimize(play_out<Game>(dice, moves));
  state.SetItemsProcessed(moves);
}

}  // namespace
}  // namespace tilebout

int main(int argc, char** argv) {
  using namespace tilebout;
  benchmark::RegisterBenchmark("vector_playouts", playouts<VectorGame>);
  benchmark::RegisterBenchmark("array_playouts", playouts<ArrayGame>);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
