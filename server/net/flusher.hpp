#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "server/core/session/session.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): it is Asio's name.
}

namespace tilebout::server::net {

class Channel;

// Flushes outboxes once the work at hand is done, so that all that one commit brings a client
// leaves in one send. Thread-safe. A channel is in it at most once for each write that it makes.
class Flusher {
 public:
  // Between two looks at the sockets and at the players' outboxes.
  static constexpr std::size_t spectators_at_a_time = 32;

  explicit Flusher(boost::asio::io_context& io) : io_(io) {}

  void add(std::shared_ptr<Channel> channel, Priority priority);

 private:
  void run();

  boost::asio::io_context& io_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Channel>> at_once_;
  std::deque<std::shared_ptr<Channel>> when_free_;
  bool posted_ = false;
};

}  // namespace tilebout::server::net
