#pragma once

#include <functional>
#include <map>
#include <random>
#include <utility>
#include <vector>

#include "server/core/base/time.hpp"

namespace tilebout::testing {

using server::Duration;
using server::Instant;

// A fake clock, the things that are due on it, and all the chance of one run.
class Timeline {
 public:
  explicit Timeline(std::uint64_t seed) : random_(seed) {}

  // Tasks that are due together run in the order given. `owner` is for `cancel`.
  void at(Instant when, std::function<void()> task, const void* owner = nullptr) {
    tasks_.emplace(std::max(when, now_), Task{std::move(task), owner});
  }

  // Until `thaw`, the owner's tasks wait.
  void freeze(const void* owner) { frozen_[owner]; }

  void thaw(const void* owner) {
    const auto parked = frozen_.extract(owner);
    for (const Task& task : parked.mapped()) task.run();
  }

  void cancel(const void* owner) {
    frozen_.erase(owner);
    // Destroying a task can add another, so none is destroyed while the map is walked.
    std::vector<Tasks::node_type> cancelled;
    for (auto task = tasks_.begin(); task != tasks_.end();) {
      const auto here = task++;
      if (here->second.owner == owner) cancelled.push_back(tasks_.extract(here));
    }
  }

  void run_for(Duration time) {
    const Instant end = now_ + time;
    while (!tasks_.empty() && tasks_.begin()->first <= end) {
      const auto task = tasks_.extract(tasks_.begin());
      now_ = task.key();
      const auto parked = frozen_.find(task.mapped().owner);
      parked == frozen_.end() ? task.mapped().run() : parked->second.push_back(task.mapped());
    }
    now_ = end;
  }

  [[nodiscard]] Instant now() const { return now_; }

  // By remainder, since the standard distributions differ between libraries.
  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }
  bool one_in(std::uint64_t odds) { return below(odds) == 0; }
  Duration up_to(Duration most) { return Duration{below(most.count() + 1)}; }

 private:
  struct Task {
    std::function<void()> run;
    const void* owner;
  };
  using Tasks = std::multimap<Instant, Task>;

  std::mt19937_64 random_;
  Instant now_{std::chrono::hours{1}};
  Tasks tasks_;
  std::map<const void*, std::vector<Task>> frozen_;
};

// Delays what passes through by up to `lag`, and keeps its order, as a strand or a socket does.
class Pipe {
 public:
  Pipe(Timeline& timeline, Duration lag, const void* owner)
      : timeline_(timeline), lag_(lag), owner_(owner) {}

  void pass(std::function<void()> task) {
    last_ = std::max(last_, timeline_.now() + timeline_.up_to(lag_));
    timeline_.at(last_, std::move(task), owner_);
  }

 private:
  Timeline& timeline_;
  Duration lag_;
  const void* owner_;
  Instant last_;
};

}  // namespace tilebout::testing
