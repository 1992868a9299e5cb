#pragma once

#include <chrono>
#include <optional>
#include <unordered_map>

#include "server/core/base/deadlines.hpp"
#include "server/core/organisers/queue/matchmaker.hpp"

namespace tilebout::server {

// The pairs that have left the queue, and whose match opens once theirs against the house have
// ended. That takes one commit, unless storage or a node is in trouble.
class Calls {
 public:
  using Pair = Matchmaker::Pair;

  static constexpr std::chrono::seconds patience{5};

  void add(const Pair& pair, Instant now) {
    pairs_[pair.first] = pairs_[pair.second] = pair;
    deadlines_.set(pair.first, now + patience);
  }

  // Null if the player is not called.
  [[nodiscard]] const Pair* of(PlayerId player) const {
    const auto found = pairs_.find(player);
    return found == pairs_.end() ? nullptr : &found->second;
  }

  // Ends the player's call, for both.
  std::optional<Pair> take(PlayerId player) {
    const auto ended = pairs_.extract(player);
    if (!ended) return std::nullopt;
    const Pair& pair = ended.mapped();
    pairs_.erase(pair.first == player ? pair.second : pair.first);
    deadlines_.clear(pair.first);
    return pair;
  }

  [[nodiscard]] std::optional<Pair> take_overdue(Instant now) {
    const auto player = deadlines_.take_due(now);
    return player ? take(*player) : std::nullopt;
  }

  [[nodiscard]] std::optional<Instant> next_deadline() const { return deadlines_.next(); }
  [[nodiscard]] std::size_t size() const { return pairs_.size(); }

 private:
  std::unordered_map<PlayerId, Pair> pairs_;  // Under each of the two.
  Deadlines<PlayerId> deadlines_;
};

}  // namespace tilebout::server
