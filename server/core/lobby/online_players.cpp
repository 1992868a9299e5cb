#include "server/core/lobby/online_players.hpp"

#include <limits>
#include <utility>

namespace tilebout::server {

std::optional<OnlinePlayer> OnlinePlayers::add(OnlinePlayer player) {
  const PlayerId id = player.id();
  std::optional<OnlinePlayer> earlier;
  if (auto entry = players_.extract(id)) {
    earlier = std::move(entry.mapped());
    // A rating from a match that has just ended is newer than the one that the hello looked up.
    for (const auto& [mode, rating] : earlier->account.ratings) {
      player.account.ratings[mode] = rating;
    }
    // So may be a preference.
    player.account.refuses_challenges = earlier->account.refuses_challenges;
  }
  if (player.account.acts_for) acting_.emplace(*player.account.acts_for, id);
  players_.emplace(id, std::move(player));
  availability_changed(id);
  return earlier;
}

OnlinePlayer OnlinePlayers::remove(PlayerId id) {
  availability_changed(id);
  acting_.erase({players_.at(id).account.principal(), id});
  return std::move(players_.extract(id).mapped());
}

std::vector<PlayerId> OnlinePlayers::connections_of(PlayerId principal) const {
  std::vector<PlayerId> all;
  if (players_.contains(principal)) all.push_back(principal);
  const PlayerId lowest{std::numeric_limits<std::int64_t>::min()};
  for (auto next = acting_.lower_bound({principal, lowest});
       next != acting_.end() && next->first == principal; ++next) {
    all.push_back(next->second);
  }
  return all;
}

std::vector<PlayerId> OnlinePlayers::ids() const {
  std::vector<PlayerId> all;
  all.reserve(players_.size());
  for (const auto& [id, player] : players_) all.push_back(id);
  return all;
}

OnlinePlayer* OnlinePlayers::find(PlayerId id) {
  const auto found = players_.find(id);
  return found == players_.end() ? nullptr : &found->second;
}

const OnlinePlayer* OnlinePlayers::find(PlayerId id) const {
  const auto found = players_.find(id);
  return found == players_.end() ? nullptr : &found->second;
}

OnlinePlayer* OnlinePlayers::find(PlayerId id, const std::shared_ptr<SessionHandle>& session) {
  OnlinePlayer* player = find(id);
  return player != nullptr && player->session == session ? player : nullptr;
}

const OnlinePlayer* OnlinePlayers::find_with_status(PlayerId principal) const {
  for (const PlayerId id : connections_of(principal)) {
    if (find(id)->has_status) return find(id);
  }
  return nullptr;
}

void OnlinePlayers::tell(PlayerId id, const Announcement& announcement) const {
  if (const OnlinePlayer* player = find(id)) player->session->tell(announcement);
}

void OnlinePlayers::status_changed(PlayerId id) {
  for (const PlayerId connection : connections_of(id)) changed_statuses_.insert(connection);
}

void OnlinePlayers::availability_changed(PlayerId id) {
  if (id == PlayerId::house) return;
  changed_availabilities_.insert(id);
  status_changed(id);
}

std::set<PlayerId> OnlinePlayers::take_changed_statuses() {
  return std::exchange(changed_statuses_, {});
}

std::set<PlayerId> OnlinePlayers::take_changed_availabilities() {
  return std::exchange(changed_availabilities_, {});
}

}  // namespace tilebout::server
