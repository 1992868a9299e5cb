#pragma once

#include <algorithm>
#include <optional>

#include "engine/rules.hpp"
#include "server/core/base/time.hpp"

namespace tilebout::server {

// Match time, which runs only during play.
class MatchClock {
 public:
  explicit MatchClock(MatchTime stopped_at) : stopped_at_(stopped_at) {}

  void run(Instant now) { zero_ = now - stopped_at_; }

  void stop(Instant now) {
    stopped_at_ = read(now);
    zero_.reset();
  }

  // As if it had been stopped `then`, but no earlier than `least`, nor than it last stood.
  void stop_as_of(Instant then, MatchTime least) {
    stopped_at_ = std::max({read(then), stopped_at_, least});
    zero_.reset();
  }

  [[nodiscard]] MatchTime read(Instant now) const {
    return zero_ ? std::chrono::floor<MatchTime>(now - *zero_) : stopped_at_;
  }

  // When the clock will show `time`: never, while it stands.
  [[nodiscard]] std::optional<Instant> reaches(std::optional<MatchTime> time) const {
    if (!zero_ || !time) return std::nullopt;
    return *zero_ + *time;
  }

 private:
  MatchTime stopped_at_;
  std::optional<Instant> zero_;
};

}  // namespace tilebout::server
