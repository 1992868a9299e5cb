#pragma once

#include <chrono>
#include <csignal>
#include <ctime>
#include <optional>

namespace tilebout::server {

// For a long computation. While this lives, the thread that made it offers its core to the other
// threads every `interval`.
//
// A low priority is not enough, because Linux lets even a nice thread keep the core until the next
// tick, which can be 4 ms away, while a move waits. SCHED_IDLE would starve the work on a busy
// core. So a timer interrupts the thread with SIGURG, and the handler yields, unless the work has
// already taken `most_slowdown` times its own CPU time.
//
// The signal cuts short a sleep or a poll, so the thread should do neither meanwhile. A thread may
// have one of these at a time.
class YieldTimer {
 public:
  static constexpr std::chrono::microseconds interval{200};
  static constexpr int most_slowdown = 4;

  YieldTimer();
  YieldTimer(const YieldTimer&) = delete;
  YieldTimer& operator=(const YieldTimer&) = delete;
  ~YieldTimer();

  // Whether work that has had `worked` of the CPU in `elapsed` can afford to yield. The allowance
  // is for its first moments, when one short wait would outweigh all that it has done.
  [[nodiscard]] static constexpr bool may_yield(std::chrono::nanoseconds worked,
                                                std::chrono::nanoseconds elapsed) {
    constexpr std::chrono::milliseconds allowance{20};
    return elapsed < most_slowdown * worked + allowance;
  }

 private:
  static void on_signal(int number);
  void arm() const;

  const std::chrono::nanoseconds began_;
  const std::chrono::nanoseconds cpu_time_before_;
  std::optional<timer_t> timer_;  // If the system has none to spare, the work goes on without.
};

}  // namespace tilebout::server
