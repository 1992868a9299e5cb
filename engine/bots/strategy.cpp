#include "engine/bots/strategy.hpp"

#include <vector>

#include "engine/bots/search.hpp"

namespace tilebout::bots {
namespace {

double worth_to(Strategy strategy, const Position& position, Seat seat, const Slide& slide) {
  switch (strategy) {
    case Strategy::random: return 0;
    case Strategy::greedy: return static_cast<double>(slide.gained);
    case Strategy::steady: return expected_worth(position, seat, slide, 0);
    case Strategy::searching: return expected_worth(position, seat, slide, 1);
    case Strategy::expectimax: return expected_worth(position, seat, slide, 2);
  }
  std::abort();
}

}  // namespace

std::string_view name_of(Strategy strategy) {
  static constexpr std::array<std::string_view, all_strategies.size()> names{
      "random", "greedy", "steady", "searching", "expectimax"};
  return names.at(static_cast<std::size_t>(strategy) - 1);
}

std::optional<Strategy> strategy_named(std::string_view name) {
  for (const Strategy strategy : all_strategies) {
    if (name_of(strategy) == name) return strategy;
  }
  return std::nullopt;
}

std::optional<Strategy> house_strategy(std::uint32_t level) {
  if (level < 1 || level > all_strategies.size()) return std::nullopt;
  return all_strategies.at(level - 1);
}

std::optional<Direction> choose(Strategy strategy, const Position& position, Seat seat,
                                std::uint64_t luck) {
  if (!position.can_move(seat)) return std::nullopt;
  std::vector<Direction> best;
  double best_worth = 0;
  for (const Direction direction : all_directions) {
    const Slide slide = move(position.board_of(seat), direction);
    if (!slide.changed) continue;
    const double worth = worth_to(strategy, position, seat, slide);
    if (best.empty() || worth > best_worth) {
      best = {direction};
      best_worth = worth;
    } else if (worth == best_worth) {
      best.push_back(direction);
    }
  }
  return best[luck % best.size()];
}

}  // namespace tilebout::bots
