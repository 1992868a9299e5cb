#pragma once

#include <chrono>
#include <optional>

namespace tilebout::server {

// The core never reads a clock. It is told the time.
using Instant = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;

// For what is stored, and so must mean the same after a restart.
using WallTime = std::chrono::sys_time<std::chrono::milliseconds>;

// The earlier of two times, where nothing means never.
template <class Time>
[[nodiscard]] std::optional<Time> sooner(std::optional<Time> a, std::optional<Time> b) {
  return !a || (b && *b < *a) ? b : a;
}

}  // namespace tilebout::server
