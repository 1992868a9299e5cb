// The network and the search see one side at a time, and give its strength (battle_network.hpp).
// The two strengths, the scores and the clock then give the chance of winning (battle_odds.hpp).

#include "engine/bots/master/battle.hpp"

#include "engine/bots/master/battle_course.hpp"
#include "engine/bots/master/battle_odds.hpp"
#include "engine/bots/master/battle_search.hpp"

namespace tilebout::bots {
namespace {

class BattleGame final : public Game {
 public:
  [[nodiscard]] const GameTraits& traits() const override {
    static constexpr GameTraits traits{
        .name = "battle",
        .weights = BattleNetwork::weights + BattleOdds::weights,
        .packing = {.most_weights = 1'200'000, .step = 1.0F / 8'192},
        .lesson_result = "mean score",
        .unit = ValueUnit::percent,
        .not_measured =
            "Speed is not measured, and nor is waiting to reload. A move is judged against the "
            "other moves that could have been made at that moment."};
    return traits;
  }

  [[nodiscard]] bool covers(const Position& position) const override {
    return position.rules.mode == Mode::battle && position.rules.version == 2 &&
           Grid4::fits(position.boards.first);
  }

  [[nodiscard]] std::unique_ptr<Course> new_course(std::uint64_t seed) const override {
    return new_battle_course(seed);
  }

  [[nodiscard]] Worths values_of_moves(const PackedWeights& weights, const Position& position,
                                       Seat seat, int budget) const override {
    const BattleSide side = BattleSide::of(position, seat);
    BattleSearch search{weights, budget};
    const BattleOdds::Prospect theirs{
        search.best_of_moves(BattleSide::of(position, other(seat)), 0),
        static_cast<float>(position.scores[other(seat)])};
    const auto time_left =
        static_cast<float>(std::max(position.rules.time_limit - position.at, MatchTime{}).count());
    // A merge that is put off still scores later, so its points count only as the moves run out.
    const float urgency = std::exp(-time_left / static_cast<float>(2 * side.pace));

    Worths values = search.strengths_of_moves(side);
    side.grid.for_each_slide([&](Direction direction, const Grid4::Slide& slide) {
      std::optional<float>& value = values.at(static_cast<std::size_t>(direction));
      const float score =
          static_cast<float>(position.scores[seat]) + urgency * static_cast<float>(slide.gained());
      value = 100 * BattleOdds{{value.value(), score}, theirs, time_left / 1000}.chance(weights);
    });
    return values;
  }

  [[nodiscard]] float value_of(const PackedWeights& weights, const Position& position,
                               Seat seat) const override {
    if (Grid4{position.board_of(seat)}.is_locked()) return 0;
    if (Grid4{position.board_of(other(seat))}.is_locked()) return 100;
    if (position.at >= position.rules.time_limit) {
      return position.leader() ? position.leader() == seat ? 100.0F : 0 : 50;
    }
    const BattleSide side = BattleSide::of(position, seat);
    if (side.has_stones_due_in(0) && side.grid.empty_cells() != 0) {
      return value_after_fall(weights, position, seat);
    }
    return std::ranges::max(values_of_moves(weights, position, seat, 0)).value_or(0);
  }

  // It looks only one spawn ahead, since a server asks this on the match's own thread.
  [[nodiscard]] bool waits_to_reload(const PackedWeights& weights, const Position& position,
                                     Seat seat, Direction chosen) const override {
    const BattleSide side = BattleSide::of(position, seat);
    const Grid4::Slide slide = side.grid.slide(chosen);
    if (slide.grid == side.grid) return false;  // A stone has fallen since it was chosen.
    BattleSearch search{weights};
    const std::optional<float> waiting = search.strength_of_waiting(side, 1);
    return waiting && *waiting > search.strength_of(side.after(slide), 1);
  }

 private:
  // Between two stones of a volley, the rest fall before anyone can move. The next is tried on
  // every empty cell, and the others at random.
  [[nodiscard]] float value_after_fall(const PackedWeights& weights, const Position& position,
                                       Seat seat) const {
    const Grid4 grid{position.board_of(seat)};
    Dice dice{0};
    float sum = 0;
    for (unsigned left = grid.empty_cells(); left != 0; left &= left - 1) {
      Position fallen = position;
      std::vector<MatchTime>& incoming = fallen.incoming[seat];
      BattleSide side{.grid = grid.with(std::countr_zero(left), Cell::stone())};
      const auto not_due = std::ranges::upper_bound(incoming, position.at);
      side.incoming = static_cast<int>(not_due - incoming.begin()) - 1;
      side = side.later(0, dice);
      incoming.erase(incoming.begin(), not_due - side.incoming);
      fallen.boards[seat] = side.grid.board();
      sum += value_of(weights, fallen, seat);
    }
    return sum / static_cast<float>(std::popcount(grid.empty_cells()));
  }
};

constexpr BattleGame standard_battle;

}  // namespace

const Game& battle_game() { return standard_battle; }

}  // namespace tilebout::bots
