#pragma once

#include <algorithm>
#include <chrono>

#include "server/core/base/time.hpp"

namespace tilebout::server {

struct Rate {
  Duration spacing;  // Between two uses, in the long run.
  int burst;
};

// A token bucket that stores one time: the moment at which it will be full again.
class TokenBucket {
 public:
  // How long until `take` would succeed.
  [[nodiscard]] Duration wait(Rate rate, Instant now) const {
    return std::max(std::max(full_at_, now) - now - rate.spacing * (rate.burst - 1), Duration{});
  }

  bool take(Rate rate, Instant now) {
    if (wait(rate, now) > Duration{}) return false;
    full_at_ = std::max(full_at_, now) + rate.spacing;
    return true;
  }

  // Takes that many even if they are not there, and returns how long it takes to pay for them. It
  // runs no further into debt than `longest`.
  Duration borrow(Rate rate, int count, Duration longest, Instant now) {
    const Duration when_empty = rate.spacing * rate.burst;
    full_at_ = std::min(std::max(full_at_, now) + rate.spacing * count, now + when_empty + longest);
    return std::max(full_at_ - now - when_empty, Duration{});
  }

  [[nodiscard]] bool full(Instant now) const { return full_at_ <= now; }

 private:
  Instant full_at_ = Instant::min();
};

}  // namespace tilebout::server
