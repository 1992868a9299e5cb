#pragma once

#include <algorithm>

#include "engine/bots/options.hpp"
#include "engine/dice.hpp"
#include "engine/position.hpp"

namespace tilebout::bots {

struct BattleMove;

// One seat's half of a battle, small enough to search and train with. Times are milliseconds from
// now. Not public.
struct BattleSide {
  static constexpr int reload_time = 3'000;
  static constexpr int flight_time = 3'000;

  Grid4 grid;
  int pace = 0;  // How long its moves are expected to take.
  int loaded_in = 0;

  // A volley is due before the next can be thrown, so there is one time for all incoming stones.
  // Only behind stones that found no room does a volley fall sooner here than by the rules.
  int incoming = 0;
  int due_in = 0;

  static BattleSide of(const Position& position, Seat seat) {
    const auto until = [&](MatchTime time) {
      return static_cast<int>(std::max(time - position.at, MatchTime{}).count());
    };
    const Grid4 grid{position.board_of(seat)};
    const std::vector<MatchTime>& stones = position.incoming[seat];
    return {.grid = grid,
            .pace = mean_pace(grid, static_cast<int>(position.waiting_since(seat).count())),
            .loaded_in = until(position.loaded_at[seat]),
            .incoming = static_cast<int>(stones.size()),
            .due_in = stones.empty() ? 0 : until(stones.front())};
  }

  // Each move adds a spawn to the board, so the tiles tell how many there have been. It begins as
  // if two had taken a quarter of a second each.
  static int mean_pace(Grid4 grid, int moved_at) {
    const float moves = std::max(static_cast<float>(grid.sum()) / 2.2F, 2.0F);
    return std::clamp(static_cast<int>(static_cast<float>(moved_at + 500) / moves), 50, 1'500);
  }

  // Up to its spawn.
  [[nodiscard]] BattleMove after(const Grid4::Slide& slide) const;

  void receive(int stones) {
    if (incoming == 0 && stones > 0) due_in = flight_time;
    incoming += stones;
  }

  [[nodiscard]] bool has_stones_due_in(int time) const { return incoming > 0 && due_in <= time; }

  // With the stones that fall meanwhile.
  [[nodiscard]] BattleSide later(int time, Dice& dice) const {
    BattleSide side = *this;
    side.loaded_in = std::max(loaded_in - time, 0);
    side.due_in = std::max(due_in - time, 0);
    for (; side.has_stones_due_in(0); --side.incoming) {
      unsigned empty = side.grid.empty_cells();
      if (empty == 0) break;
      for (auto skip = dice.roll() % std::popcount(empty); skip > 0; --skip) empty &= empty - 1;
      side.grid = side.grid.with(std::countr_zero(empty), Cell::stone());
    }
    return side;
  }

  // The largest that one slide could fire.
  [[nodiscard]] int ready_volley() const {
    return std::max(volley_of(grid.slide<Direction::left>().merged),
                    volley_of(grid.slide<Direction::up>().merged));
  }
};

struct BattleMove {
  BattleSide side;
  int volley = 0;
  int thrown = 0;  // Those of the volley that cancelled nothing.
};

inline BattleMove BattleSide::after(const Grid4::Slide& slide) const {
  BattleMove move{*this};
  move.side.grid = slide.grid.crushed_by(slide.merged, battle::smallest_crushing_rank);
  if (loaded_in == 0) move.volley = volley_of(slide.merged);
  if (move.volley == 0) return move;
  move.thrown = std::max(move.volley - incoming, 0);
  move.side.incoming = std::max(incoming - move.volley, 0);
  if (move.side.incoming == 0) move.side.due_in = 0;
  move.side.loaded_in = reload_time;
  return move;
}

}  // namespace tilebout::bots
