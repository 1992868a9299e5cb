#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "server/core/base/time.hpp"

namespace tilebout::server {

// Who walked away from an opponent before the start, and for how long that counts against each.
template <class Dodger>
class Dodges {
 public:
  static constexpr std::chrono::minutes longest_wait{20};
  static constexpr std::chrono::hours forgiven_after{1};  // From the last dodge.
  static constexpr std::size_t max_remembered = 100'000;

  explicit Dodges(Duration first_wait) : first_wait_(first_wait) {}

  // Doubles the wait.
  void note(const Dodger& dodger, Instant now) {
    while (!by_age_.empty() &&
           (by_age_.begin()->first + forgiven_after <= now || by_age_.size() >= max_remembered)) {
      records_.erase(by_age_.begin()->second);
      by_age_.erase(by_age_.begin());
    }
    const auto [entry, is_first] = records_.try_emplace(dodger, Record{now, first_wait_});
    Record& record = entry->second;
    if (!is_first) {
      by_age_.erase({record.at, dodger});
      record = {now, std::min<Duration>(2 * record.wait, longest_wait)};
    }
    by_age_.emplace(now, dodger);
  }

  [[nodiscard]] Duration wait_left(const Dodger& dodger, Instant now) const {
    const auto found = records_.find(dodger);
    if (found == records_.end()) return {};
    return std::max(found->second.at + found->second.wait - now, Duration{});
  }

  [[nodiscard]] std::optional<Instant> last_of(const Dodger& dodger) const {
    const auto found = records_.find(dodger);
    return found == records_.end() ? std::nullopt : std::optional{found->second.at};
  }

 private:
  struct Record {
    Instant at;
    Duration wait;
  };

  Duration first_wait_;
  std::unordered_map<Dodger, Record> records_;
  std::set<std::pair<Instant, Dodger>> by_age_;
};

}  // namespace tilebout::server
