#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "server/core/base/token_bucket.hpp"
#include "server/core/organisers/followed_series.hpp"
#include "server/core/organisers/tournament/record.hpp"

namespace tilebout::server::tournament {

// What the parts of one tournament share. All of them run on the lobby's strand.
struct TournamentContext {
  LobbyContext& lobby;
  FollowedSeries& followed_series;
  std::optional<Rules> rules;  // Of its matches, if it has any.
  Record record;

  // Whether the player is between two matches of a series, or of another tournament's pairing.
  std::function<bool(PlayerId)> is_in_another_event;

  TokenBucket pace;            // Spreads a large round out, so that no other match feels its start.
  bool waits_changed = false;  // What a pairing waits for is shown, but not stored.

  [[nodiscard]] bool knows_the_rules(const OnlinePlayer& player) const {
    return !rules || std::max(player.rules_version, rules_version) >= rules->version;
  }

  // Connected, with a client that can play this tournament.
  [[nodiscard]] bool is_present(PlayerId player) const {
    const OnlinePlayer* online = lobby.players.find(player);
    return online != nullptr && online->has_status && online->caught_up && knows_the_rules(*online);
  }

  void note_rating(Number entrant, const Account& account) {
    if (!rules) return;
    const auto rating = account.ratings.find(rules->mode);
    if (rating == account.ratings.end()) return;
    *record.change_entrant(entrant).row.mutable_rating() =
        describe(rating->second, rules->mode, lobby.context.runtime.wall_time());
  }
};

}  // namespace tilebout::server::tournament
