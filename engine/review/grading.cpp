#include "engine/review/grading.hpp"

#include <algorithm>
#include <cmath>

namespace tilebout::review {
namespace {

// Every move gets the first search. One that loses an eighth of a mistake gets the second too.
constexpr int first_budget = 1'500;

struct Standard {
  std::string_view game;
  Thresholds thresholds;
  int second_budget;  // As large as keeps a review within its time.
};

// `scripts/bench review` checks these by playouts.
const Standard& standard_of(const bots::Game& game) {
  static constexpr std::array<Standard, 7> standards{{
      {"4x4", {5, 15}, 20'000},
      {"3x4", {1'500, 5'000}, 8'000},
      {"3x3", {250, 750}, 8'000},
      {"2x4", {100, 300}, 8'000},
      {"race", {5, 15}, 16'000},
      {"battle", {8, 20}, 16'000},
      {"duel", {4, 12}, 8'000},
  }};
  const auto* const found = std::ranges::find(standards, game.traits().name, &Standard::game);
  TILEBOUT_CHECK(found != standards.end());
  return *found;
}

// Mistakes that are closer than this are mostly the same one made again.
constexpr std::size_t moves_between_turning_points = 3;

float worth_of(const bots::Worths& values, Direction direction) {
  return values.at(static_cast<std::size_t>(direction)).value();
}

Direction best_by(const bots::Worths& values, Direction played) {
  const auto* const best = std::ranges::max_element(values);
  return *best > worth_of(values, played) ? all_directions.at(best - values.begin()) : played;
}

}  // namespace

Thresholds thresholds_of(const bots::Game& game) { return standard_of(game).thresholds; }

ReviewedMove graded_move(const bots::Game& game, const Position& before, Seat seat,
                         Direction played) {
  const bots::PackedWeights& weights = bots::shipped_weights(game);
  const bots::Worths first = game.values_of_moves(weights, before, seat, first_budget);
  const Thresholds thresholds = thresholds_of(game);
  const Direction first_best = best_by(first, played);
  const float first_loss = worth_of(first, first_best) - worth_of(first, played);
  if (first_loss < thresholds.mistake / 8) {
    return {.played = played, .best = first_best, .values = first, .loss = first_loss};
  }

  const bots::Worths second =
      game.values_of_moves(weights, before, seat, standard_of(game).second_budget);
  const Direction best = best_by(second, played);
  const float loss = worth_of(second, best) - worth_of(second, played);

  // A loss that the first search hardly saw is too often an error of the network's.
  const bool both_agree = worth_of(first, best) - worth_of(first, played) >= thresholds.mistake / 2;
  Grade grade = Grade::sound;
  if (both_agree && loss >= thresholds.mistake) grade = Grade::mistake;
  if (both_agree && loss >= thresholds.blunder) grade = Grade::blunder;
  return {.played = played, .best = best, .values = second, .loss = loss, .grade = grade};
}

// A move counts by the square root of what was at stake. In proportion to the stake, a game's last
// few moves would be all that counted. With equal weights, choices that hardly matter would be.
// Far below a mistake's loss a gap is mostly the network's own error, so no stake counts as less.
double accuracy_of(std::span<const ReviewedMove> moves, Thresholds thresholds) {
  double lost = 0;
  double weights = 0;
  for (const ReviewedMove& move : moves) {
    const float best = worth_of(move.values, move.best);
    float stake = 0;
    for (const std::optional<float>& value : move.values) {
      stake = std::max(stake, best - value.value_or(best));
    }
    if (stake == 0) continue;
    stake = std::max(stake, thresholds.mistake / 4);
    const double weight = std::sqrt(stake);
    lost += weight * (move.loss / stake);
    weights += weight;
  }
  return weights == 0 ? 100 : 100 * (1 - lost / weights);
}

void mark_turning_points(std::span<ReviewedMove> moves) {
  std::vector<std::size_t> mistakes;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (moves[i].grade != Grade::sound) mistakes.push_back(i);
  }
  std::ranges::stable_sort(mistakes, std::greater{}, [&](std::size_t i) { return moves[i].loss; });

  std::vector<std::size_t> marked;
  for (const std::size_t i : mistakes) {
    const auto is_near = [&](std::size_t j) {
      return std::max(i, j) - std::min(i, j) < moves_between_turning_points;
    };
    if (std::ranges::any_of(marked, is_near)) continue;
    moves[i].turning_point = true;
    marked.push_back(i);
    if (marked.size() == most_turning_points) return;
  }
}

}  // namespace tilebout::review
