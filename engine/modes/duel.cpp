// Duel: one board, taking turns, with chess clocks.

#include "engine/modes/referee.hpp"

namespace tilebout {

constinit const ModeTraits duel_traits{
    .name = "duel",
    .takes_turns = true,
    .standard = {.mode = Mode::duel,
                 .time_limit = MatchTime{60'000},
                 .increment = MatchTime{1'000},
                 .move_interval = MatchTime{50}},
};

namespace {

// Increments could keep a duel on a large board going for days.
constexpr MatchTime longest_duel{3'600'000};

class Duel final : public Referee {
 public:
  Board settle(Position& position, Seat seat, const Slide& slide, MatchTime now) const override {
    position.clocks[seat] = position.clock_at(seat, now) + position.rules.increment.value();
    position.turn = other(seat);
    return slide.board;
  }

  [[nodiscard]] std::optional<Outcome> judge(const Position& position, Seat seat) const override {
    if (!is_locked(position.board_of(seat))) return std::nullopt;
    return Outcome{position.leader(), EndReason::locked, position.at};
  }

  [[nodiscard]] Due next_due(const Position& position) const override {
    const MatchTime flag = position.move_deadline(position.turn).value();
    if (flag <= longest_duel) return Outcome{other(position.turn), EndReason::time, flag};
    return Outcome{position.leader(), EndReason::time, longest_duel};
  }
};

}  // namespace

const Referee& duel_referee() {
  static constexpr Duel referee;
  return referee;
}

}  // namespace tilebout
