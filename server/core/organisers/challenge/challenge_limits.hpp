#pragma once

#include <chrono>
#include <string>
#include <unordered_map>

#include "server/core/base/deadlines.hpp"
#include "server/core/base/token_bucket.hpp"

namespace tilebout::server {

// How often one challenger may trouble one player. A `pair` is any text that stands for the two.
class ChallengeLimits {
 public:
  static constexpr Rate pace{std::chrono::minutes{1}, 5};
  static constexpr std::chrono::minutes first_wait{1};  // After a decline. It doubles with each.
  static constexpr std::chrono::hours longest_wait{1};
  static constexpr std::chrono::hours forgotten_after{2};  // From the last challenge or decline.
  static constexpr std::size_t max_remembered = 100'000;

  void note_challenge(const std::string& pair, Instant now);
  void note_decline(const std::string& pair, Instant now);
  void forget(const std::string& pair);

  // Both give zero if the challenger may ask now.
  [[nodiscard]] Duration wait_for_pace(const std::string& pair, Instant now) const;
  [[nodiscard]] Duration wait_after_decline(const std::string& pair, Instant now) const;

 private:
  struct Record {
    TokenBucket challenges;
    Instant declined_at;
    Duration wait{};
  };

  Record& renewed(const std::string& pair, Instant now);

  std::unordered_map<std::string, Record> records_;
  Deadlines<std::string> expiries_;
};

}  // namespace tilebout::server
