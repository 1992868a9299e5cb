// Race: own boards, first to the target. A locked board is frozen with its score.

#include "engine/modes/referee.hpp"

namespace tilebout {

constinit const ModeTraits race_traits{
    .name = "race",
    .standard = {.mode = Mode::race,
                 .target_tile = 2048,
                 .time_limit = MatchTime{600'000},
                 .idle_limit = MatchTime{20'000},
                 .move_interval = MatchTime{50}},
};

namespace {

class Race final : public Referee {
 public:
  Board settle(Position& /*position*/, Seat /*seat*/, const Slide& slide,
               MatchTime /*now*/) const override {
    return slide.board;
  }

  [[nodiscard]] std::optional<Outcome> judge(const Position& position, Seat seat) const override {
    if (is_won(position.boards[seat], position.rules.target_tile.value())) {
      return Outcome{seat, EndReason::target, position.at};
    }
    const auto locked = [&](Seat whose) { return is_locked(position.boards[whose]); };
    const std::optional<Seat> leader = position.leader();
    if (leader ? locked(other(*leader)) : locked(Seat::first) && locked(Seat::second)) {
      return Outcome{leader, EndReason::locked, position.at};
    }
    return std::nullopt;
  }

  [[nodiscard]] Due next_due(const Position& position) const override {
    return outcome_by_clock(position);
  }
};

}  // namespace

const Referee& race_referee() {
  static constexpr Race referee;
  return referee;
}

}  // namespace tilebout
