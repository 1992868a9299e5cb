#include "engine/bots/master/duel.hpp"

#include "engine/bots/master/duel_course.hpp"
#include "engine/bots/master/duel_network.hpp"

namespace tilebout::bots {
namespace {

// Expectiminimax with no fixed depth. A move has an allowance of positions, pays for its spawns out
// of it, and shares the rest among them by how likely they are. A position shares its allowance
// among the moves that may be the best. So the likely lines are searched furthest, and the whole
// search never tries more positions than it was allowed.
class DuelSearch {
 public:
  explicit DuelSearch(const PackedWeights& weights) : weights_(weights) {}

  // Every move gets a first search, since a review asks about the bad ones too.
  [[nodiscard]] DuelMoves moves_on(Grid4 grid, float lead, float allowance) const {
    DuelMoves moves{weights_, grid, lead};
    if (moves.is_locked()) return moves;
    const float first_allowance =
        allowance / first_search_divisor / static_cast<float>(moves.all().size());
    for (DuelMove& move : moves.all()) search(move, first_allowance);
    search_the_best(moves, allowance - allowance / first_search_divisor, first_allowance,
                    root_doubt);
    return moves;
  }

  // Of the player who is to move.
  [[nodiscard]] float chance_on(Grid4 grid, float lead, float allowance) const {
    DuelMoves moves{weights_, grid, lead};
    if (moves.is_locked()) return duel_result(lead);
    if (allowance > 2) search_the_best(moves, allowance, 0, inner_doubt);
    return moves.best().chance;
  }

 private:
  // A move's share falls to nothing where its logit is about `doubt` below the best one's.
  void search_the_best(DuelMoves& moves, float allowance, float already_spent, float doubt) const {
    const float best = moves.best().chance;
    const float margin = doubt * (best * (1 - best) + 0.001F);
    const auto share_of = [&](const DuelMove& move) {
      return std::max(1 - (best - move.chance) / margin, 0.0F);
    };
    float shares = 0;
    for (const DuelMove& move : moves.all()) shares += share_of(move);
    for (DuelMove& move : moves.all()) {
      const float allowed = allowance * share_of(move) / shares;
      if (allowed > already_spent) search(move, allowed);
    }
  }

  // Leaves the move's chance as it is if the allowance is too small for its spawns.
  void search(DuelMove& move, float allowance) const {
    const unsigned empty = move.grid.empty_cells();
    const auto cells = static_cast<float>(std::popcount(empty));
    const bool fours = cells == 1 || allowance >= fours_from * cells;
    const float each = allowance / cells - (fours ? 2 : 1);
    if (each < 0) return;
    float theirs = 0;
    for (unsigned left = empty; left != 0; left &= left - 1) {
      const auto after = [&](Cell tile, float odds) {
        return odds *
               chance_on(move.grid.with(std::countr_zero(left), tile), -move.lead, odds * each);
      };
      theirs +=
          fours ? after(Cell::two(), 0.9F) + after(Cell::four(), 0.1F) : after(Cell::two(), 1);
    }
    move.chance = std::clamp(1 - theirs / cells, 0.0F, 1.0F);
  }

  static constexpr float first_search_divisor = 6;
  static constexpr float root_doubt = 0.4F;
  static constexpr float inner_doubt = 0.4F;
  static constexpr float fours_from = 4;  // Positions allowed for each empty cell.

  const PackedWeights& weights_;
};

class DuelGame final : public Game {
 public:
  [[nodiscard]] const GameTraits& traits() const override {
    static constexpr GameTraits traits{
        .name = "duel",
        .weights = DuelPatterns::weights,
        .packing = {.most_weights = 1'600'000, .step = 1.0F / 1'024},
        .lesson_result = "percent won against level 3",
        .unit = ValueUnit::percent,
        .not_measured =
            "The clocks are not measured. A move is judged by the chance of winning if both "
            "players go on to play well."};
    return traits;
  }

  [[nodiscard]] bool covers(const Position& position) const override {
    return position.rules.mode == Mode::duel && Grid4::fits(position.boards.first);
  }

  [[nodiscard]] std::unique_ptr<Course> new_course(std::uint64_t seed) const override {
    return new_duel_course(seed);
  }

  [[nodiscard]] Worths values_of_moves(const PackedWeights& weights, const Position& position,
                                       Seat seat, int budget) const override {
    const DuelMoves moves =
        DuelSearch{weights}.moves_on(Grid4{position.board_of(seat)}, lead_of(position, seat),
                                     static_cast<float>(budget) / cost_of_position);
    Worths values;
    for (const DuelMove& move : moves.all()) {
      values.at(static_cast<std::size_t>(move.direction)) = 100 * move.chance;
    }
    return values;
  }

  [[nodiscard]] float value_of(const PackedWeights& weights, const Position& position,
                               Seat seat) const override {
    const float movers = 100 * DuelSearch{weights}.chance_on(Grid4{position.board_of(seat)},
                                                             lead_of(position, position.turn), 0);
    return seat == position.turn ? movers : 100 - movers;
  }

 private:
  static constexpr float cost_of_position = 6;

  static float lead_of(const Position& position, Seat seat) {
    return static_cast<float>(position.scores[seat]) -
           static_cast<float>(position.scores[other(seat)]);
  }
};

constexpr DuelGame duel;

}  // namespace

const Game& duel_game() { return duel; }

}  // namespace tilebout::bots
