#include "server/core/lobby/absentees.hpp"

namespace tilebout::server {

void Absentees::add(PlayerId player, const Origin& origin, Instant now) {
  const std::string& address = origin.address;
  remove(player);
  const Turn turn{is_named(player), now, player};
  entries_[player] = {address, turn};
  std::set<Turn>& turns = by_address_[address];
  by_count_.erase({turns.size(), address});
  turns.insert(turn);
  by_count_.emplace(turns.size(), address);

  if (address.empty() || context_.limits.exempt(origin)) return;
  while (std::cmp_greater(count_at(address), context_.settings.max_per_address)) {
    const auto first = first_at(address);
    if (!first) return;
    context_.metrics.limit_hit(Limit::places_per_address);
    give_way_(*first);
  }
}

void Absentees::remove(PlayerId player) {
  const auto entry = entries_.extract(player);
  if (!entry) return;
  const auto& [address, turn] = entry.mapped();
  std::set<Turn>& turns = by_address_.at(address);
  by_count_.erase({turns.size(), address});
  turns.erase(turn);
  if (turns.empty()) {
    by_address_.erase(address);
  } else {
    by_count_.emplace(turns.size(), address);
  }
}

std::size_t Absentees::count_at(const std::string& address) const {
  const auto found = by_address_.find(address);
  return found == by_address_.end() ? 0 : found->second.size();
}

std::optional<PlayerId> Absentees::first_at(const std::string& address) const {
  for (const auto& [named, since, player] : by_address_.at(address)) {
    if (can_give_way_(player)) return player;
  }
  return std::nullopt;
}

bool Absentees::make_room() {
  std::optional<PlayerId> player;
  for (auto most = by_count_.begin(); !player && most != by_count_.end(); ++most) {
    player = first_at(most->second);
  }
  if (player) give_way_(*player);
  return player.has_value();
}

}  // namespace tilebout::server
