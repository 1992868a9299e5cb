#include "server/threads/background_threads.hpp"

#include "server/threads/thread_priority.hpp"
#include "server/threads/yield_timer.hpp"

namespace tilebout::server {

BackgroundThreads::BackgroundThreads(int threads) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }
}

void BackgroundThreads::run(std::function<void()> task) {
  {
    const std::scoped_lock lock{mutex_};
    tasks_.push_back(std::move(task));
  }
  given_.notify_one();
}

void BackgroundThreads::work(const std::stop_token& stop) {
  yield_to_players();
  while (!stop.stop_requested()) {
    std::unique_lock lock{mutex_};
    if (!given_.wait(lock, stop, [this] { return !tasks_.empty(); })) return;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();

    const YieldTimer timer;
    task();
  }
}

}  // namespace tilebout::server
