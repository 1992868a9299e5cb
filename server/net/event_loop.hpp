#pragma once

#include <functional>
#include <memory>

#include "server/core/runtime/context.hpp"
#include "server/net/flusher.hpp"

namespace tilebout::server::net {

// The real machine under the core: I/O threads, strands, timers, clock and randomness.
class EventLoop final : public Runtime {
 public:
  // `network`, for the house, may be null. It outlives this.
  EventLoop(int io_threads, int bot_threads, const bots::Network* network);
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

  // Runs tasks on the I/O threads, one at a time and in order.
  void run_in_order(std::function<void()> task);

  [[nodiscard]] boost::asio::io_context& io();
  [[nodiscard]] Flusher& flusher();

 private:
  struct Parts;

  int io_threads_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tilebout::server::net
