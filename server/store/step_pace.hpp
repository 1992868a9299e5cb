#pragma once

#include <algorithm>

#include "server/core/base/time.hpp"

namespace tilebout::server {

// SQLite has one writer at a time, so a step of packing or pruning keeps moves waiting. This many
// games take under a millisecond to write.
inline constexpr std::size_t games_in_a_step = 4;

// So that such work takes at most a tenth of a core, and of the database's time. The shortest rest
// keeps what it adds to SQLite's write-ahead log below what a busy server adds, since moves
// wait for a few milliseconds each time that a part of the log is folded into the file.
[[nodiscard]] inline Duration rest_after(Duration step) {
  return std::clamp<Duration>(9 * step, std::chrono::milliseconds{20}, std::chrono::seconds{1});
}

}  // namespace tilebout::server
