#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "server/core/runtime/session_handle.hpp"

namespace tilebout::server::net {

class Channel;
class IoThread;

// Has one thread's channels write once the work at hand is done, so that all that one commit brings
// a client leaves in one send. Any thread may add. A channel is in it at most once for each write
// that it makes.
class Flusher {
 public:
  // Between two looks at the sockets and at the players' outboxes.
  static constexpr std::size_t spectators_at_a_time = 32;

  explicit Flusher(IoThread& thread) : thread_(thread) {}

  void add(std::shared_ptr<Channel> channel, Priority priority);

  // For when no thread runs any more.
  void clear();

 private:
  void run();

  IoThread& thread_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Channel>> at_once_;
  std::deque<std::shared_ptr<Channel>> when_free_;
  bool posted_ = false;
};

}  // namespace tilebout::server::net
