#pragma once

#include <sys/resource.h>
#include <unistd.h>

namespace tilebout::server {

// Lowers the calling thread's priority, which on Linux is its own.
inline void yield_to_players() {
  constexpr int extra_niceness = 5;
  const auto thread = static_cast<id_t>(::gettid());
  ::setpriority(PRIO_PROCESS, thread, ::getpriority(PRIO_PROCESS, thread) + extra_niceness);
}

}  // namespace tilebout::server
