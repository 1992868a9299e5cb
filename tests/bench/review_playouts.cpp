// A playout makes the move in question, and then the network's moves with no search. It ends with
// the game or at the horizon, where the network's value stands in for the rest.

#include "tests/bench/review_playouts.hpp"

#include "engine/dice.hpp"
#include "engine/slide.hpp"

namespace tilebout::bench {
namespace {

constexpr int horizon = 60;  // Moves of each seat.
constexpr int pairs_in_batch = 100;
constexpr int most_pairs = 1'000;
constexpr double clear_errors = 3;
constexpr MatchTime time_between_moves{125};  // Of either seat, as in the games that are reviewed.

std::optional<Direction> networks_move(const bots::Game& game, const Position& position,
                                       Seat seat) {
  const bots::Worths values = game.values_of_moves(bots::shipped_weights(game), position, seat, 0);
  const auto* const best = std::ranges::max_element(values);
  if (!*best) return std::nullopt;
  return all_directions.at(best - values.begin());
}

// In solo and in a race, where nothing that an opponent does changes the board.
double playout_alone(const bots::Game& game, const Position& start, Seat seat, Direction first,
                     std::uint64_t seed) {
  Position position = start;
  Dice dice{seed};
  Board& board = position.boards[seat];
  const std::optional<std::int64_t> target = position.rules.target_tile;
  Score gained = 0;
  std::optional<Direction> direction = first;
  for (int moves = 0; direction && moves < horizon; ++moves) {
    const Slide slide = move(board, *direction);
    const Spawn spawn = classic_spawn(slide.board, dice.draw());
    board = slide.board.with(spawn.cell, spawn.content);
    gained += slide.gained;
    if (target && is_won(board, *target)) break;
    direction = networks_move(game, position, seat);
  }
  return static_cast<double>(game.traits().unit == bots::ValueUnit::points ? gained : 0) +
         game.value_of(bots::shipped_weights(game), position, seat);
}

double playout_of_match(const bots::Game& game, const Position& start, Seat seat, Direction first,
                        std::uint64_t seed) {
  Match match{start, Chance{sha256(std::to_string(seed)), {}}};
  const Position& position = match.position;
  std::vector<Event> events;
  MatchTime now = start.at;
  Seat mover = seat;
  for (int moves = 0; moves < 2 * horizon; ++moves) {
    if (next_due(match) <= now) match = advance_to(match, now).match;
    if (position.outcome) break;
    match.position.at = now;
    const Direction direction = moves == 0 ? first : networks_move(game, position, mover).value();
    events.clear();
    const std::optional<Refusal> refusal = play_in_place(match, mover, direction, now, events);
    TILEBOUT_CHECK(!refusal);
    if (position.outcome) break;
    mover = other(mover);
    now += time_between_moves;
  }
  if (!position.outcome) return game.value_of(bots::shipped_weights(game), position, seat);
  if (!position.outcome->winner) return 50;
  return position.outcome->winner == seat ? 100 : 0;
}

}  // namespace

Mean gain_by_playouts(const bots::Game& game, const Choice& choice, std::uint64_t seed) {
  const auto playout = choice.before.rules.mode == Mode::race ? playout_alone : playout_of_match;
  Dice seeds{seed};
  Mean gain;
  while (gain.count() < most_pairs &&
         std::abs(gain.value()) <= clear_errors * gain.standard_error()) {
    for (int i = 0; i < pairs_in_batch; ++i) {
      const std::uint64_t draws = seeds.roll();
      gain.add(playout(game, choice.before, choice.seat, choice.move.best, draws) -
               playout(game, choice.before, choice.seat, choice.move.played, draws));
    }
  }
  return gain;
}

}  // namespace tilebout::bench
