#include "engine/review/grading.hpp"

#include <algorithm>
#include <cmath>

namespace tilebout::review {
namespace {

// Every move gets the first search. One that it finds fault with gets the second too.
constexpr int first_budget = 1'500;
constexpr int second_budget = 8'000;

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

// `scripts/bench review` checks these by playouts.
Thresholds thresholds_of(const bots::Game& game) {
  static constexpr std::array<std::pair<std::string_view, Thresholds>, 7> by_game{{
      {"4x4", {2, 10}},
      {"3x4", {800, 4'000}},
      {"3x3", {150, 600}},
      {"2x4", {75, 300}},
      {"race", {3, 10}},
      {"battle", {4, 12}},
      {"duel", {4, 12}},
  }};
  const auto* const found =
      std::ranges::find(by_game, game.traits().name, [](const auto& row) { return row.first; });
  TILEBOUT_CHECK(found != by_game.end());
  return found->second;
}

ReviewedMove graded_move(const bots::Game& game, const Position& before, Seat seat,
                         Direction played) {
  const bots::PackedWeights& weights = bots::shipped_weights(game);
  const bots::Worths first = game.values_of_moves(weights, before, seat, first_budget);
  if (best_by(first, played) == played) return {.played = played, .best = played, .values = first};

  const bots::Worths second = game.values_of_moves(weights, before, seat, second_budget);
  const Direction best = best_by(second, played);
  const float loss = worth_of(second, best) - worth_of(second, played);

  // A loss that the first search hardly saw is too often an error of the network's.
  const Thresholds thresholds = thresholds_of(game);
  const bool both_agree = worth_of(first, best) - worth_of(first, played) >= thresholds.mistake / 2;
  Grade grade = Grade::sound;
  if (both_agree && loss >= thresholds.mistake) grade = Grade::mistake;
  if (both_agree && loss >= thresholds.blunder) grade = Grade::blunder;
  return {.played = played, .best = best, .values = second, .loss = loss, .grade = grade};
}

// A move counts by the square root of what was at stake. In proportion to the stake, a game's last
// few moves would be all that counted. With equal weights, choices that hardly matter would be.
double accuracy_of(std::span<const ReviewedMove> moves) {
  double lost = 0;
  double weights = 0;
  for (const ReviewedMove& move : moves) {
    const float best = worth_of(move.values, move.best);
    float stake = 0;
    for (const std::optional<float>& value : move.values) {
      stake = std::max(stake, best - value.value_or(best));
    }
    if (stake == 0) continue;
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
