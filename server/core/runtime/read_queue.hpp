#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/core/runtime/store_queue.hpp"

namespace tilebout::server {

// The reads that wait for a thread. The share that has used the least time goes next, and a
// newcomer starts level with it. So a read waits for at most one read of each other share, however
// many those have queued. Not thread-safe.
class ReadQueue {
 public:
  void add(Read read);

  // Nothing if every share is empty or has a read running. Call `finish` once it has run.
  [[nodiscard]] std::optional<Read> take();
  void finish(const Requester& requester, Duration took);

  [[nodiscard]] std::size_t shares() const { return shares_.size(); }

 private:
  // Each share is either in `line_` or running. An empty one keeps its place until its turn comes,
  // so that asking for one thing at a time does not clear its account.
  std::unordered_map<std::string, std::deque<Read>> shares_;
  std::multimap<Duration, std::string> line_;  // By time used.
  Duration least_used_{};
};

}  // namespace tilebout::server
