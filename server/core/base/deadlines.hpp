#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "server/core/base/time.hpp"

namespace tilebout::server {

// At most one time for each key, to be taken in order.
template <class Key>
class Deadlines {
 public:
  void set(const Key& key, Instant at) {
    clear(key);
    by_key_.emplace(key, at);
    by_time_.emplace(at, key);
  }

  void clear(const Key& key) {
    if (const auto old = by_key_.extract(key)) by_time_.erase({old.mapped(), old.key()});
  }

  [[nodiscard]] bool has(const Key& key) const { return by_key_.contains(key); }

  [[nodiscard]] std::optional<Instant> next() const {
    if (by_time_.empty()) return std::nullopt;
    return by_time_.begin()->first;
  }

  // Removes and returns the earliest, if its time has come.
  [[nodiscard]] std::optional<Key> take_due(Instant now) {
    if (by_time_.empty() || by_time_.begin()->first > now) return std::nullopt;
    Key key = by_time_.begin()->second;
    clear(key);
    return key;
  }

 private:
  std::unordered_map<Key, Instant> by_key_;
  std::set<std::pair<Instant, Key>> by_time_;
};

}  // namespace tilebout::server
