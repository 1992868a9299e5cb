#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace tilebout::server {

// Threads for computations that are too long for a strand. They have a low priority and run each
// task under a YieldTimer, so a move hardly waits for them, even on the same core.
//
// Tasks begin in the order given, and whoever gives them bounds their number. The destructor waits
// for those that have begun, and drops the rest.
class BackgroundThreads {
 public:
  explicit BackgroundThreads(int threads);

  // Any thread may call.
  void run(std::function<void()> task);

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any given_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::jthread> threads_;
};

}  // namespace tilebout::server
