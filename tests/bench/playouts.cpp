// Random 4x4 games to their end (move, spawn, locked): on a plain array, on Grid4, and many at once
// with each kernel that this processor can run, as the Python package plays them. All play the very
// same games, and the run stops if their scores differ.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "engine/batch.hpp"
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

// A game's number seeds both its tiles and its player, who takes 32 directions from each roll.
constexpr std::uint64_t games_in_a_round = 4'096;
constexpr int directions_in_a_roll = 32;

Dice player_of(std::uint64_t game) { return Dice{~game}; }

struct Totals {
  Score score = 0;
  std::int64_t moves = 0;

  friend bool operator==(Totals, Totals) = default;
};

template <class Game>
void play_out(std::uint64_t number, Totals& totals) {
  Game game;
  Dice tiles{number};
  game.spawn(tiles.draw());
  game.spawn(tiles.draw());
  for (Dice player = player_of(number);;) {
    std::uint64_t roll = player.roll();
    for (int i = 0; i < directions_in_a_roll; ++i, roll >>= 2) {
      if (!game.move(all_directions[roll % 4], totals.score)) continue;
      game.spawn(tiles.draw());
      ++totals.moves;
      if (game.locked()) return;
    }
  }
}

template <class Game>
Totals one_by_one() {
  Totals totals;
  for (std::uint64_t game = 0; game < games_in_a_round; ++game) play_out<Game>(game, totals);
  return totals;
}

// A locked game keeps its place until its player's roll is used up, which the time includes.
class ManyAtOnce {
 public:
  Totals play(const lanes::Kernel& kernel) {
    while (replace_locked()) {
      for (std::size_t place = 0; place < places; ++place) rolls_[place] = players_[place].roll();
      for (int i = 0; i < directions_in_a_roll; ++i) step(kernel, 2 * i);
    }
    return totals_;
  }

 private:
  static constexpr std::size_t places = 64;

  template <class Item, std::size_t Each = 1>
  using Array = std::array<Item, places * Each>;

  // False once all games are over.
  bool replace_locked() {
    Array<std::uint8_t> fresh{};
    for (std::size_t place = 0; place < places && next_ < games_in_a_round; ++place) {
      if (next_ >= places && locked_[place] == 0) continue;
      fresh[place] = 1;
      locked_[place] = 0;
      players_[place] = player_of(next_);
      dice_[place] = next_++;
    }
    batch::start(games_, fresh);
    return std::ranges::count(locked_, 0) > 0;
  }

  void step(const lanes::Kernel& kernel, int shift) {
    Array<std::uint8_t> directions;
    Array<std::int64_t> gained;
    std::int64_t moves = 0;
    for (std::size_t place = 0; place < places; ++place) {
      directions[place] = (rolls_[place] >> shift) % 4;
      moves += legal_[4 * place + directions[place]];
    }
    TILEBOUT_CHECK(batch::step(games_, directions, gained, locked_, kernel));
    totals_.moves += moves;
    totals_.score += std::accumulate(gained.begin(), gained.end(), std::int64_t{});
  }

  Array<std::uint8_t, Grid4::cells> boards_{};
  Array<std::uint8_t, 4> legal_{};
  Array<std::uint64_t> dice_{};
  Array<std::uint8_t> locked_{};
  Array<std::uint64_t> rolls_{};
  std::vector<Dice> players_{places, Dice{0}};
  const batch::Games games_{Board{}, boards_, legal_, dice_};
  std::uint64_t next_ = 0;
  Totals totals_;
};

template <class Play>
void add_benchmark(const char* name, Play play) {
  static const Totals expected = one_by_one<ArrayGame>();
  benchmark::RegisterBenchmark(name, [play](benchmark::State& state) {
    while (state.KeepRunning()) TILEBOUT_CHECK(play() == expected);
    state.SetItemsProcessed(state.iterations() * expected.moves);
  });
}

}  // namespace
}  // namespace tilebout

int main(int argc, char** argv) {
  using namespace tilebout;
  add_benchmark("array", one_by_one<ArrayGame>);
  add_benchmark("one board", one_by_one<VectorGame>);
  for (const lanes::Kernel& kernel : lanes::usable_kernels()) {
    add_benchmark(kernel.name, [&kernel] { return ManyAtOnce{}.play(kernel); });
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
