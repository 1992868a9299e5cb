// Battle: own boards. Big merges throw stones, and smaller ones crush them.

#include "engine/modes/battle.hpp"

#include <algorithm>

#include "engine/modes/definition.hpp"

namespace tilebout {
namespace {

bool made(const Slide& slide, int cell, int smallest_rank) {
  return slide.merged[cell] && slide.board[cell].rank() >= smallest_rank;
}

void crush_beside(int cell, int width, std::span<Cell> cells) {
  const auto crush = [&](bool on_board, int neighbour) {
    if (on_board && cells[neighbour].is_stone()) cells[neighbour] = Cell{};
  };
  crush(cell % width > 0, cell - 1);
  crush(cell % width < width - 1, cell + 1);
  crush(cell >= width, cell - width);
  crush(cell + width < std::ssize(cells), cell + width);
}

constexpr MatchTime volley_flight{3000};
constexpr MatchTime reload_time{3000};

// They cancel the thrower's own incoming stones first.
void throw_stones(Position& position, Seat thrower, int stones, MatchTime due) {
  std::vector<MatchTime>& own = position.incoming[thrower];
  std::vector<MatchTime>& theirs = position.incoming[other(thrower)];
  const auto cancelled = std::min<std::ptrdiff_t>(stones, std::ssize(own));
  own.erase(own.begin(), own.begin() + cancelled);
  theirs.insert(theirs.end(), stones - cancelled, due);
}

// What the versions share.
class BattleReferee : public Referee {
 public:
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

 protected:
  ~BattleReferee() = default;
};

class SingleStoneReferee final : public BattleReferee {
 public:
  Board settle(Position& position, Seat seat, const Slide& slide, MatchTime now) const override {
    throw_stones(position, seat, battle::throws_of(slide), now + stone_flight);
    return battle::crushed(slide);
  }
};

class VolleyReferee final : public BattleReferee {
 public:
  Board settle(Position& position, Seat seat, const Slide& slide, MatchTime now) const override {
    if (const int stones = battle::volley_of(slide);
        stones > 0 && now >= position.loaded_at[seat]) {
      throw_stones(position, seat, stones, now + volley_flight);
      position.loaded_at[seat] = now + reload_time;
    }
    return battle::crushed(slide);
  }
};

class BattleWording final : public ModeWording {
 public:
  [[nodiscard]] std::string goal(const Rules& rules) const override {
    return rules.version == 1 ? "Lock their board to win. Merging 32+ throws a stone; 8+ crushes."
                              : "Lock their board to win. 32+ fires when loaded; 8+ crushes.";
  }

  [[nodiscard]] std::vector<std::string> explanation(const Rules& rules) const override {
    return {"A locked board loses. When time runs out, the higher score wins.",
            rules.version == 1
                ? "Each tile of 32 or more that you make throws a stone, which lands after 1 s."
                : "While you are loaded, making a 32 fires 2 stones, a 64 fires 3, and so on up to "
                  "6. They land after 3 s, and you take 3 s to reload.",
            "Your stones first cancel those on their way to you. A stone slides, but never merges. "
            "Make an 8 or more beside one to crush it."};
  }

  [[nodiscard]] std::string won_by_lock(const Win& win) const override {
    return win.loser + " ran out of moves";
  }
};

constexpr SingleStoneReferee single_stone_referee;
constexpr VolleyReferee volley_referee;
constexpr BattleWording battle_wording;

constexpr ModeDefinition battle_version_2{
    .traits = {.name = "battle",
               .has_stones = true,
               .standard = {.mode = Mode::battle,
                            .time_limit = MatchTime{180'000},
                            .idle_limit = MatchTime{20'000},
                            .move_interval = MatchTime{50},
                            .version = 2},
               .stone_flight = volley_flight,
               .reload = reload_time},
    .first_release = 2,
    .referee = volley_referee,
    .wording = battle_wording,
};

}  // namespace

Board battle::crushed(const Slide& slide) {
  return slide.board.edited([&](std::span<Cell> cells) {
    for (int cell = 0; cell < slide.board.cell_count(); ++cell) {
      if (made(slide, cell, smallest_crushing_rank)) crush_beside(cell, slide.board.width(), cells);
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

int battle::volley_of(const Slide& slide) {
  int stones = 0;
  for (int cell = 0; cell < slide.board.cell_count(); ++cell) {
    if (!made(slide, cell, smallest_throwing_rank)) continue;
    stones +=
        2 + std::min(slide.board[cell].rank(), heaviest_throwing_rank) - smallest_throwing_rank;
  }
  return stones;
}

extern constinit const ModeDefinition battle_mode{
    .traits = {.name = "battle",
               .has_stones = true,
               .standard = {.mode = Mode::battle,
                            .time_limit = MatchTime{180'000},
                            .idle_limit = MatchTime{20'000},
                            .move_interval = MatchTime{150}},
               .stone_flight = stone_flight},
    .first_release = 1,
    .referee = single_stone_referee,
    .wording = battle_wording,
    .next_version = &battle_version_2,
};

}  // namespace tilebout
