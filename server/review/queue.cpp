#include "server/review/queue.hpp"

#include <algorithm>

namespace tilebout::server::reviews {

std::optional<Limit> Queue::limit_on(const std::string& address, bool exempt,
                                     std::size_t moves) const {
  const auto is_over = [](Load load, Load limit) {
    return load.reviews > limit.reviews || load.moves > limit.moves;
  };
  Load all{entries_.size() + 1, moves};
  for (const auto& [key, entry] : entries_) all.moves += entry.moves;
  const auto share = std::ranges::find(shares_, address, &Share::address);
  if (!exempt && share != shares_.end()) {
    Load own{share->keys.size() + 1, moves};
    for (const std::string& key : share->keys) own.moves += entries_.at(key).moves;
    if (is_over(own, most_for_an_address) || is_over(all, {most.reviews / 2, most.moves / 2})) {
      return Limit::reviews_per_address;
    }
  }
  return is_over(all, most) ? std::optional{Limit::reviews} : std::nullopt;
}

void Queue::add(const std::string& key, const std::string& address, std::size_t moves) {
  entries_.try_emplace(key, Entry{moves});
  auto share = std::ranges::find(shares_, address, &Share::address);
  if (share == shares_.end()) share = shares_.insert(share, {address});
  if (std::ranges::count(share->keys, key) == 0) share->keys.push_back(key);
}

void Queue::remove(const std::string& key) {
  for (Share& share : shares_) std::erase(share.keys, key);
  shares_.remove_if([](const Share& share) { return share.keys.empty(); });
  entries_.erase(key);
}

void Queue::note(const std::string& key, std::optional<std::size_t> moves_left) {
  entries_.at(key).moves_left = moves_left;
}

std::optional<std::string> Queue::take_turn() {
  for (auto share = shares_.begin(); share != shares_.end(); ++share) {
    const std::vector<std::string> keys = in_order(*share);
    if (keys.empty()) continue;
    shares_.splice(shares_.end(), shares_, share);
    return keys.front();
  }
  return std::nullopt;
}

// If its own address has others to finish first, every other address has a turn meanwhile.
std::size_t Queue::ahead_of(const std::string& key) const {
  std::optional<std::size_t> least;
  std::size_t shares_before = 0;
  for (const Share& share : shares_) {
    if (std::ranges::count(share.keys, key) > 0) {
      const std::vector<std::string> keys = in_order(share);
      const auto own = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
      const std::size_t ahead = own == 0 ? shares_before : own + shares_.size() - 1;
      least = std::min(ahead, least.value_or(ahead));
    }
    ++shares_before;
  }
  return least.value_or(0);
}

std::vector<std::string> Queue::in_order(const Share& share) const {
  std::multimap<std::size_t, std::string> by_moves_left;
  for (const std::string& key : share.keys) {
    if (const auto left = entries_.at(key).moves_left) by_moves_left.emplace(*left, key);
  }
  std::vector<std::string> keys;
  keys.reserve(by_moves_left.size());
  for (auto& [left, key] : by_moves_left) keys.push_back(std::move(key));
  return keys;
}

}  // namespace tilebout::server::reviews
