#pragma once

#include <chrono>
#include <set>
#include <unordered_map>
#include <utility>

#include "server/core/account.hpp"

namespace tilebout::server {

// Who walked away from an opponent before the start, and how long each must wait to seek again.
class Dodges {
 public:
  static constexpr std::chrono::seconds first_wait{5};
  static constexpr std::chrono::minutes longest_wait{20};
  static constexpr std::chrono::hours forgiven_after{1};  // From the last dodge.
  static constexpr std::size_t max_remembered = 100'000;

  // Doubles the wait.
  void note(PlayerId player, Instant now);

  [[nodiscard]] Duration wait_left(PlayerId player, Instant now) const;

 private:
  struct Record {
    Instant at;
    Duration wait;
  };

  std::unordered_map<PlayerId, Record> records_;
  std::set<std::pair<Instant, PlayerId>> by_age_;
};

}  // namespace tilebout::server
