#pragma once

#include <atomic>
#include <thread>

#include "server/net/flusher.hpp"
#include "server/net/poller.hpp"

namespace tilebout::server::net {

// One thread with a loop of its own.
class IoThread {
 public:
  // Throws StartupError.
  IoThread(std::size_t number, const Ticks& ticks, Poller::AroundLook around_look);

  // Null on any other kind of thread.
  [[nodiscard]] static IoThread* current();

  void start();

  // Waits for the thread. What is posted afterwards is dropped.
  void stop();

  // Destroys the work that was left. That may hold another thread's timers, so all threads must be
  // stopped, and then all cleared, before any is destroyed.
  void clear();

  // From any thread. Tasks run in the order posted.
  template <class Work>
  void post(Work work) {
    if (!stopped_) asio::post(io_, std::move(work));
  }

  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] Executor executor() { return io_.get_executor(); }
  [[nodiscard]] Poller& poller() { return poller_; }
  [[nodiscard]] Flusher& flusher() { return flusher_; }

  std::atomic<std::size_t> actors = 0;  // How many have their home here.

 private:
  struct ClearableContext : asio::io_context {
    using io_context::io_context;
    using io_context::shutdown;
  };

  const std::size_t number_;
  ClearableContext io_{1};
  std::atomic<bool> stopped_ = false;
  Poller poller_;
  Flusher flusher_{*this};
  std::jthread thread_;
};

}  // namespace tilebout::server::net
