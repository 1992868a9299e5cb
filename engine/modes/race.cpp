// Race: own boards, first to the target. A locked board is frozen with its score.

#include "engine/modes/definition.hpp"

namespace tilebout {
namespace {

class RaceReferee final : public Referee {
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

class RaceWording final : public ModeWording {
 public:
  [[nodiscard]] std::string goal(const Rules& rules) const override {
    return "First to " + std::to_string(rules.target_tile.value_or(0)) +
           " wins. If a board locks, the higher score does.";
  }

  [[nodiscard]] std::vector<std::string> explanation(const Rules& rules) const override {
    return {"The first to make a tile of " + std::to_string(rules.target_tile.value_or(0)) +
                " wins. When time runs out, the higher score does.",
            "A locked board keeps its score, and loses once the other score is higher."};
  }

  [[nodiscard]] std::string while_locked(Score score) const override {
    return "Your board is locked. You win if they stop short of " + std::to_string(score) + ".";
  }

  [[nodiscard]] std::string won_by_lock(const Win& win) const override {
    return win.loser + " ran out of moves with fewer points";
  }
};

constexpr RaceReferee race_referee;
constexpr RaceWording race_wording;

}  // namespace

extern constinit const ModeDefinition race_mode{
    .traits = {.name = "race",
               .standard = {.mode = Mode::race,
                            .target_tile = 2048,
                            .time_limit = MatchTime{600'000},
                            .idle_limit = MatchTime{20'000},
                            .move_interval = MatchTime{50}}},
    .first_release = 1,
    .referee = race_referee,
    .wording = race_wording,
};

}  // namespace tilebout
