#include "engine/bots/search.hpp"

#include <algorithm>
#include <optional>

#include "engine/bots/heuristic.hpp"

namespace tilebout::bots {
namespace {

// On a roomy board it matters little where a tile lands, so a spread of cells stands for all.
constexpr int most_cells_tried = 6;
constexpr double decisive = 1e7;

template <class Worth>
double mean_over_spawns(const Board& board, Worth worth) {
  const int stride = (board.empty_count() + most_cells_tried - 1) / most_cells_tried;
  double sum = 0;
  int seen = 0;
  int tried = 0;
  for (int cell = 0; cell < board.cell_count(); ++cell) {
    if (!board[cell].is_empty() || seen++ % stride != 0) continue;
    sum += 0.9 * worth(board.with(cell, Cell::two())) + 0.1 * worth(board.with(cell, Cell::four()));
    ++tried;
  }
  return sum / tried;
}

// Nothing when the board is locked.
template <class Worth>
std::optional<double> best_over_slides(const Board& board, Worth worth) {
  std::optional<double> best;
  for (const Direction direction : all_directions) {
    const Slide slide = move(board, direction);
    if (!slide.changed) continue;
    const double candidate = worth(slide);
    if (!best || candidate > *best) best = candidate;
  }
  return best;
}

double worth_alone(const Slide& slide, int spawns_ahead) {
  if (spawns_ahead == 0) return promise_of(slide.board);
  return mean_over_spawns(slide.board, [&](const Board& spawned) {
    const auto go_on = [&](const Slide& next) { return worth_alone(next, spawns_ahead - 1); };
    return best_over_slides(spawned, go_on).value_or(-decisive);
  });
}

// `lead` is the mover's, before the slide.
double worth_in_turns(const Slide& slide, double lead, int spawns_ahead) {
  lead += static_cast<double>(slide.gained);
  if (spawns_ahead == 0) {
    const auto gain = [](const Slide& reply) { return static_cast<double>(reply.gained); };
    return lead - best_over_slides(slide.board, gain).value_or(0);
  }
  return mean_over_spawns(slide.board, [&](const Board& spawned) {
    const auto reply = [&](const Slide& next) {
      return worth_in_turns(next, -lead, spawns_ahead - 1);
    };
    const std::optional<double> theirs = best_over_slides(spawned, reply);
    return theirs ? -*theirs : decisive * std::clamp(lead, -1.0, 1.0);
  });
}

}  // namespace

double expected_worth(const Position& position, Seat seat, const Slide& slide, int spawns_ahead) {
  if (!traits_of(position.rules.mode).takes_turns) return worth_alone(slide, spawns_ahead);
  const double lead = static_cast<double>(position.scores[seat]) -
                      static_cast<double>(position.scores[other(seat)]);
  return worth_in_turns(slide, lead, spawns_ahead);
}

}  // namespace tilebout::bots
