#pragma once

#include <chrono>

namespace tilebout::server {

// The times at which a busy server reads, and those at which it commits.
struct Ticks {
  using Clock = std::chrono::steady_clock;

  // With no more sockets to serve than this, or moves to commit, nothing waits for a tick.
  static constexpr std::size_t work_of_one_match = 2;

  Clock::duration length;

  // A commit comes no sooner in its tick, or it could come just before the moves that are read in
  // it, and they would wait for the next.
  Clock::duration commit_lag{};

  Clock::time_point any_start;

  [[nodiscard]] Clock::time_point start_after(Clock::time_point time) const {
    const Clock::duration into_tick = ((time - any_start) % length + length) % length;
    return time - into_tick + length;
  }

  [[nodiscard]] Clock::time_point commit_after(Clock::time_point time) const {
    return start_after(time - commit_lag) + commit_lag;
  }
};

}  // namespace tilebout::server
