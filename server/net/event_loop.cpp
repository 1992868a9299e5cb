#include "server/net/event_loop.hpp"

#include <boost/asio/executor_work_guard.hpp>

#include "server/core/base/tokens.hpp"
#include "server/net/bot_pool.hpp"
#include "server/net/strand_host.hpp"
#include "server/threads/background_threads.hpp"

namespace tilebout::server::net {

struct EventLoop::Parts {
  Parts(int io_threads, int bot_threads, const bots::Network* network)
      : io(io_threads), bots(bot_threads, network) {}

  asio::io_context io;
  asio::executor_work_guard<asio::io_context::executor_type> keep_running{io.get_executor()};
  Strand in_order{io.get_executor()};
  Flusher flusher{io};
  BotPool bots;
  BackgroundThreads computations{1};
  std::vector<std::jthread> threads;
};

EventLoop::EventLoop(int io_threads, int bot_threads, const bots::Network* network)
    : io_threads_(io_threads), parts_(std::make_unique<Parts>(io_threads, bot_threads, network)) {}

EventLoop::~EventLoop() { stop(); }

void EventLoop::start() {
  for (int i = 0; i < io_threads_; ++i) parts_->threads.emplace_back([this] { parts_->io.run(); });
}

void EventLoop::stop() {
  parts_->io.stop();
  parts_->threads.clear();
}

WallTime EventLoop::wall_time() {
  return std::chrono::floor<WallTime::duration>(std::chrono::system_clock::now());
}

std::string EventLoop::random_bytes(std::size_t count) { return secure_random_bytes(count); }

std::shared_ptr<RoomMailbox> EventLoop::host(std::unique_ptr<Actor<RoomMessage>> room) {
  return StrandHost<RoomMessage>::start(parts_->io, std::move(room));
}

std::shared_ptr<LobbyMailbox> EventLoop::host(std::unique_ptr<Actor<LobbyMessage>> lobby) {
  return StrandHost<LobbyMessage>::start(parts_->io, std::move(lobby));
}

std::shared_ptr<Mailbox<Task>> EventLoop::host(std::unique_ptr<Actor<Task>> actor) {
  return StrandHost<Task>::start(parts_->io, std::move(actor));
}

void EventLoop::think(HouseQuestion question) { parts_->bots.ask(std::move(question)); }

void EventLoop::compute(Task work) { parts_->computations.run(std::move(work)); }

void EventLoop::run_in_order(std::function<void()> task) {
  asio::post(parts_->in_order, std::move(task));
}

asio::io_context& EventLoop::io() { return parts_->io; }

Flusher& EventLoop::flusher() { return parts_->flusher; }

}  // namespace tilebout::server::net
