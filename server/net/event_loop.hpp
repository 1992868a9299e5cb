#pragma once

#include <functional>
#include <memory>

#include "server/core/runtime/context.hpp"
#include "server/threads/courier.hpp"
#include "server/threads/ticks.hpp"

namespace tilebout::server::net {

class IoThread;

// The real machine under the core: I/O threads, strands, timers, clock and randomness.
class EventLoop final : public Runtime, public Courier {
 public:
  struct Terms {
    int io_threads;
    int bot_threads;
    const bots::Network* network;  // For the house. It may be null, and outlives this.

    // Rooms are kept together, so that their moves share a thread's ticks. Once each thread has so
    // many, a new one goes to the thread with the fewest.
    std::size_t rooms_to_fill_a_thread;

    Ticks ticks;  // This and the next are the `Poller`'s.
    std::function<void(const std::function<void()>& serve)> around_look;
  };

  // Throws StartupError.
  explicit EventLoop(const Terms& terms);
  ~EventLoop() override;

  // Nothing runs before `start` or after `stop`, which waits for the threads.
  void start();
  void stop();

  WallTime wall_time() override;
  std::string random_bytes(std::size_t count) override;
  std::shared_ptr<RoomMailbox> host(std::unique_ptr<Actor<RoomMessage>> room) override;
  std::shared_ptr<LobbyMailbox> host(std::unique_ptr<Actor<LobbyMessage>> lobby) override;
  std::shared_ptr<Mailbox<Task>> host(std::unique_ptr<Actor<Task>> actor) override;
  void think(HouseQuestion question) override;
  void compute(Task work) override;

  [[nodiscard]] std::size_t this_thread() const override;
  void run_on(std::size_t thread, Task task) override;
  void run_behind_all(Task task) override;

  // For a new connection: each in turn. From any thread.
  [[nodiscard]] IoThread& next_thread();

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace tilebout::server::net
