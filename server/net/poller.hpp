#pragma once

#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <functional>

#include "server/net/asio.hpp"
#include "server/threads/ticks.hpp"

namespace tilebout::server::net {

// Tells one thread's WebSockets when they can be read or written. For that thread only.
//
// While it is busy it works in ticks: it looks once in each, and serves all that has come since.
// So many moves share one wake-up and one commit. When it is quiet it sleeps until a socket is
// ready, and serves that at once. Asio's own reactor can do neither the first nor a read with a
// single `recv`.
class Poller {
 public:
  // It is told of changes only, so it must itself remember that it has left input unread.
  class Watcher {
   public:
    virtual ~Watcher() = default;

    virtual void on_ready(bool has_input, bool input_has_ended) = 0;
  };

  // Calls `serve`, which serves all the sockets that one look has found.
  using AroundLook = std::function<void(const std::function<void()>& serve)>;

  // Throws StartupError.
  Poller(const Executor& executor, const Ticks& ticks, AroundLook around_look);
  Poller(const Poller&) = delete;
  Poller& operator=(const Poller&) = delete;
  ~Poller();

  // False if the system has no room for it. A watcher may be destroyed once it is forgotten, but
  // not from another's `on_ready`.
  [[nodiscard]] bool watch(int socket, Watcher& watcher) const;
  void forget(int socket) const;

 private:
  void look();
  void await_tick();
  void await_sockets();
  void set_gate(bool open);

  const Ticks ticks_;
  const AroundLook around_look_;
  Timer timer_;
  Clock::time_point counted_tick_;
  std::size_t served_in_tick_ = 0;

  // Asio cannot be told to ignore a descriptor for a while. So it watches `gate_`, an epoll whose
  // one entry is the epoll `sockets_`, and that entry is switched off between ticks.
  asio::posix::basic_stream_descriptor<Executor> gate_;
  int sockets_;
  bool gate_is_open_ = false;
};

}  // namespace tilebout::server::net
