#include <algorithm>
#include <array>

#include "engine/bots/master/battle.hpp"
#include "engine/bots/master/classic.hpp"
#include "engine/bots/master/duel.hpp"
#include "engine/bots/master/game.hpp"
#include "engine/bots/master/race.hpp"
#include "engine/bots/master/small_boards.hpp"

namespace tilebout::bots {

std::span<const Game* const> all_games() {
  static const std::array games{
      &classic_game(), &game_on_3x4(), &game_on_3x3(), &game_on_2x4(),
      &race_game(),    &battle_game(), &duel_game(),
  };
  return games;
}

const Game* game_named(std::string_view name) {
  const auto found =
      std::ranges::find(all_games(), name, [](const Game* game) { return game->traits().name; });
  return found == all_games().end() ? nullptr : *found;
}

}  // namespace tilebout::bots
