#include "engine/bots/reloading.hpp"

#include "engine/bots/master/game.hpp"
#include "engine/modes/battle.hpp"

namespace tilebout::bots {
namespace {

// The score decides at the time limit, so near it levels 5 and 6 would rather go on scoring.
constexpr MatchTime last_stretch{10'000};

}  // namespace

bool waits_to_reload(Strategy strategy, const Position& position, Seat seat, Direction chosen) {
  const MatchTime loaded_at = position.loaded_at[seat];
  const auto deadline = position.move_deadline(seat);
  if (strategy < Strategy::steady || loaded_at <= position.at || !deadline) return false;
  const MatchTime since = position.waiting_since(seat);
  const MatchTime waits_at_most_until =
      position.rules.time_limit - (strategy >= Strategy::expectimax ? last_stretch : MatchTime{});
  const bool has_time =
      loaded_at < waits_at_most_until && loaded_at - since <= (*deadline - since) / 2;
  if (!has_time) return false;
  if (const Game* game = strategy == Strategy::master ? game_of(position) : nullptr) {
    return game->waits_to_reload(shipped_weights(*game), position, seat, chosen);
  }
  return battle::volley_of(move(position.board_of(seat), chosen)) > 0;
}

}  // namespace tilebout::bots
