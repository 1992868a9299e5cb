// Duel: one board, taking turns, with chess clocks.

#include "engine/modes/definition.hpp"

namespace tilebout {
namespace {

// Increments could keep a duel on a large board going for days.
constexpr MatchTime longest_duel{3'600'000};

class DuelReferee final : public Referee {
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

class DuelWording final : public ModeWording {
 public:
  [[nodiscard]] std::string goal(const Rules& /*rules*/) const override {
    return "One board, taking turns. The higher score wins when it locks.";
  }

  [[nodiscard]] std::vector<std::string> explanation(const Rules& /*rules*/) const override {
    return {
        "You take turns on one board, and each scores their own merges. When the board locks, "
        "the higher score wins.",
        "Your clock runs during your turn. If it runs out, you lose."};
  }

  [[nodiscard]] std::string won_by_lock(const Win& win) const override {
    return win.winner + " had more points when the board locked";
  }

  [[nodiscard]] std::string won_by_time(const Win& win) const override {
    return win.at < longest_duel ? win.loser + " ran out of time" : ModeWording::won_by_time(win);
  }
};

constexpr DuelReferee duel_referee;
constexpr DuelWording duel_wording;

}  // namespace

extern constinit const ModeDefinition duel_mode{
    .traits = {.name = "duel",
               .takes_turns = true,
               .standard = {.mode = Mode::duel,
                            .time_limit = MatchTime{60'000},
                            .increment = MatchTime{1'000},
                            .move_interval = MatchTime{50}}},
    .first_release = 1,
    .referee = duel_referee,
    .wording = duel_wording,
};

}  // namespace tilebout
