// Battle: own boards. Big merges throw stones, and smaller ones crush them.

#include "engine/modes/battle.hpp"

#include <algorithm>

#include "engine/modes/definition.hpp"

namespace tilebout {
namespace {

bool made(const Slide& slide, int cell, int smallest_rank) {
  return slide.merged[cell] && slide.board[cell].rank() >= smallest_rank;
}

void crush_beside(int cell, int size, std::span<Cell> cells) {
  const auto crush = [&](bool on_board, int neighbour) {
    if (on_board && cells[neighbour].is_stone()) cells[neighbour] = Cell{};
  };
  crush(cell % size > 0, cell - 1);
  crush(cell % size < size - 1, cell + 1);
  crush(cell / size > 0, cell - size);
  crush(cell / size < size - 1, cell + size);
}

void throw_stone(Position& position, Seat thrower, MatchTime now) {
  std::vector<MatchTime>& own = position.incoming[thrower];
  if (own.empty()) {
    position.incoming[other(thrower)].push_back(now + stone_flight);
  } else {
    own.erase(own.begin());
  }
}

class BattleReferee final : public Referee {
 public:
  Board settle(Position& position, Seat seat, const Slide& slide, MatchTime now) const override {
    for (int i = battle::throws_of(slide); i > 0; --i) throw_stone(position, seat, now);
    return battle::crushed(slide);
  }

  [[nodiscard]] std::optional<Outcome> judge(const Position& position, Seat seat) const override {
    if (!is_locked(position.boards[seat])) return std::nullopt;
    return Outcome{other(seat), EndReason::locked, position.at};
  }

  // Goes from the last in precedence to the first, so that the later candidate takes a tie.
  [[nodiscard]] Due next_due(const Position& position) const override {
    Due due = outcome_by_clock(position);
    for (const Seat seat : {Seat::second, Seat::first}) {
      if (position.incoming[seat].empty() || position.boards[seat].empty_count() == 0) continue;
      // A stone that found no room falls with the move that made some.
      const MatchTime at = std::max(position.incoming[seat].front(), position.waiting_since(seat));
      if (at <= time_of(due)) due = StoneFall{seat, at};
    }
    return due;
  }
};

class BattleWording final : public ModeWording {
 public:
  [[nodiscard]] std::string goal(const Rules& /*rules*/) const override {
    return "Lock their board to win. Merging 32+ throws a stone; 8+ crushes.";
  }

  [[nodiscard]] std::string won_by_lock(const Win& win) const override {
    return win.loser + " ran out of moves";
  }
};

constexpr BattleReferee battle_referee;
constexpr BattleWording battle_wording;

}  // namespace

Board battle::crushed(const Slide& slide) {
  return slide.board.edited([&](std::span<Cell> cells) {
    for (int cell = 0; cell < slide.board.cell_count(); ++cell) {
      if (made(slide, cell, smallest_crushing_rank)) crush_beside(cell, slide.board.size(), cells);
    }
  });
}

int battle::throws_of(const Slide& slide) {
  int throws = 0;
  for (int cell = 0; cell < slide.board.cell_count(); ++cell) {
    if (made(slide, cell, smallest_throwing_rank)) ++throws;
  }
  return throws;
}

extern constinit const ModeDefinition battle_mode{
    .traits = {.name = "battle",
               .has_stones = true,
               .standard = {.mode = Mode::battle,
                            .time_limit = MatchTime{180'000},
                            .idle_limit = MatchTime{20'000},
                            .move_interval = MatchTime{150}}},
    .first_release = 1,
    .referee = battle_referee,
    .wording = battle_wording,
};

}  // namespace tilebout
