#include "engine/bots/strategy.hpp"

#include <algorithm>

#include "engine/bots/master/game.hpp"
#include "engine/bots/master/master.hpp"
#include "engine/bots/search.hpp"
#include "engine/dice.hpp"
#include "engine/slide.hpp"

namespace tilebout::bots {
namespace {

// About half a millisecond of work.
constexpr int level_5_budget = 8'000;

// Looking ahead every time, level 4 would be far above level 3, and in a duel too close to level 5.
bool looks_ahead(std::uint64_t luck) { return Dice{luck}.roll() % 3 != 0; }

Worths worths_at_a_glance(const Board& board, bool by_points) {
  Worths worths;
  for (const Direction direction : all_directions) {
    const Slide slide = move(board, direction);
    if (!slide.changed) continue;
    worths.at(static_cast<std::size_t>(direction)) =
        by_points ? static_cast<float>(slide.gained) : 0;
  }
  return worths;
}

Worths worths_to(Strategy strategy, const Position& position, Seat seat, const Network* network,
                 int effort) {
  switch (strategy) {
    case Strategy::random: return worths_at_a_glance(position.board_of(seat), false);
    case Strategy::greedy: return worths_at_a_glance(position.board_of(seat), true);
    case Strategy::steady: return worths_of_moves(position, seat, {.spawns_ahead = 0});
    case Strategy::searching: return worths_of_moves(position, seat, {.spawns_ahead = 1});
    case Strategy::expectimax: break;
    case Strategy::master:
      if (const Game* game = game_of(position)) {
        return game->worths_to_master(shipped_weights(*game), position, seat, effort);
      }
  }
  return worths_of_moves(position, seat, {.budget = level_5_budget * effort, .network = network});
}

Direction best_of(const Worths& worths, std::uint64_t luck) {
  const std::optional<float> best = std::ranges::max(worths);
  auto to_skip = luck % std::ranges::count(worths, best);
  for (std::size_t i = 0;; ++i) {
    if (worths.at(i) == best && to_skip-- == 0) return all_directions.at(i);
  }
}

}  // namespace

std::string_view name_of(Strategy strategy) {
  static constexpr std::array<std::string_view, all_strategies.size()> names{
      "random", "greedy", "steady", "searching", "expectimax", "master"};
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
                                std::uint64_t luck, const Network* network) {
  if (!position.can_move(seat)) return std::nullopt;
  if (strategy == Strategy::searching && !looks_ahead(luck)) strategy = Strategy::steady;
  return best_of(worths_to(strategy, position, seat, network, 1), luck);
}

std::optional<Direction> choose_with_effort(const Position& position, Seat seat, std::uint64_t luck,
                                            int effort) {
  TILEBOUT_CHECK(effort >= 1 && effort <= most_effort);
  if (!position.can_move(seat)) return std::nullopt;
  return best_of(worths_to(Strategy::master, position, seat, nullptr, effort), luck);
}

}  // namespace tilebout::bots
