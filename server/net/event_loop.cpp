#include "server/net/event_loop.hpp"

#include <algorithm>
#include <deque>

#include "server/core/base/tokens.hpp"
#include "server/net/bot_pool.hpp"
#include "server/net/strand_host.hpp"
#include "server/threads/background_threads.hpp"

namespace tilebout::server::net {

struct EventLoop::Parts {
  // Declared first, since a bot or a computation that ends late still posts its answer.
  struct Threads : std::deque<IoThread> {
    explicit Threads(const Terms& terms) {
      for (int i = 0; i < terms.io_threads; ++i) emplace_back(i, terms.ticks, terms.around_look);
    }

    Threads(const Threads&) = delete;
    Threads& operator=(const Threads&) = delete;

    ~Threads() {
      for (IoThread& thread : *this) thread.clear();
    }
  };

  explicit Parts(const Terms& terms)
      : threads(terms),
        rooms_to_fill_a_thread(terms.rooms_to_fill_a_thread),
        bots(terms.bot_threads, terms.network) {}

  Threads threads;
  const std::size_t rooms_to_fill_a_thread;
  std::atomic<std::size_t> connections = 0;
  BotPool bots;
  BackgroundThreads computations{1};
};

EventLoop::EventLoop(const Terms& terms) : parts_(std::make_unique<Parts>(terms)) {}

EventLoop::~EventLoop() { stop(); }

void EventLoop::start() {
  for (IoThread& thread : parts_->threads) thread.start();
}

void EventLoop::stop() {
  for (IoThread& thread : parts_->threads) thread.stop();
}

WallTime EventLoop::wall_time() {
  return std::chrono::floor<WallTime::duration>(std::chrono::system_clock::now());
}

std::string EventLoop::random_bytes(std::size_t count) { return secure_random_bytes(count); }

std::shared_ptr<RoomMailbox> EventLoop::host(std::unique_ptr<Actor<RoomMessage>> room) {
  const auto fullness = [this](const IoThread& thread) {
    return std::max(thread.actors.load() + 1, parts_->rooms_to_fill_a_thread);
  };
  IoThread& home = *std::ranges::min_element(parts_->threads, {}, fullness);
  return StrandHost<RoomMessage>::start(home, std::move(room));
}

// Away from the first thread, on which a cluster's node reads all its packets.
std::shared_ptr<LobbyMailbox> EventLoop::host(std::unique_ptr<Actor<LobbyMessage>> lobby) {
  return StrandHost<LobbyMessage>::start(parts_->threads.back(), std::move(lobby));
}

std::shared_ptr<Mailbox<Task>> EventLoop::host(std::unique_ptr<Actor<Task>> actor) {
  return StrandHost<Task>::start(parts_->threads.front(), std::move(actor));
}

void EventLoop::think(HouseQuestion question) { parts_->bots.ask(std::move(question)); }

void EventLoop::compute(Task work) { parts_->computations.run(std::move(work)); }

std::size_t EventLoop::this_thread() const {
  const IoThread* const thread = IoThread::current();
  return thread != nullptr ? thread->number() : 0;
}

void EventLoop::run_on(std::size_t thread, Task task) {
  parts_->threads.at(thread).post(std::move(task));
}

void EventLoop::run_behind_all(Task task) {
  const auto waiting = std::make_shared<std::pair<std::atomic<std::size_t>, Task>>(
      parts_->threads.size(), std::move(task));
  for (IoThread& thread : parts_->threads) {
    thread.post([waiting] {
      if (auto& [threads_left, then] = *waiting; --threads_left == 0) then();
    });
  }
}

IoThread& EventLoop::next_thread() {
  return parts_->threads[parts_->connections++ % parts_->threads.size()];
}

}  // namespace tilebout::server::net
