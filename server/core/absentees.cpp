#include "server/core/absentees.hpp"

namespace tilebout::server {

void Absentees::add(PlayerId player, const std::string& address, Instant now) {
  remove(player);
  const Turn turn{is_named(player), now, player};
  entries_[player] = {address, turn};
  std::set<Turn>& turns = by_address_[address];
  by_count_.erase({turns.size(), address});
  turns.insert(turn);
  by_count_.emplace(turns.size(), address);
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

std::optional<PlayerId> Absentees::first_at(const std::string& address,
                                            const Filter& can_give_way) const {
  const auto found = by_address_.find(address);
  if (found == by_address_.end()) return std::nullopt;
  for (const auto& [named, since, player] : found->second) {
    if (can_give_way(player)) return player;
  }
  return std::nullopt;
}

std::optional<PlayerId> Absentees::first_anywhere(const Filter& can_give_way) const {
  for (const auto& [count, address] : by_count_) {
    if (const auto player = first_at(address, can_give_way)) return player;
  }
  return std::nullopt;
}

}  // namespace tilebout::server
