#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace tilebout::arena {

// Runs jobs 0 to `count` - 1 on several threads, and hands their results over in that order, so
// that nothing depends on how many threads there are or which is quicker.
//
// Each thread calls `make_worker()` once, and then `worker(job)`, which gives a result or, to end
// the run, nothing. The caller's thread calls `take(job, result)`, which ends the run by false.
// What any of them throws ends the run, and is thrown from here.
template <class Result, class MakeWorker, class Take>
void run_in_order(std::int64_t count, int threads, MakeWorker make_worker, Take take) {
  const std::int64_t most_ahead = 16 * threads;
  std::mutex mutex;
  std::condition_variable_any changed;
  std::map<std::int64_t, std::optional<Result>> results;
  std::exception_ptr failure;
  std::int64_t started = 0;
  std::int64_t taken = 0;

  const auto work = [&](const std::stop_token& stop) {
    auto worker = make_worker();
    std::unique_lock lock{mutex};
    while (changed.wait(lock, stop, [&] { return started < taken + most_ahead; }) &&
           started < count && !stop.stop_requested()) {
      const std::int64_t job = started++;
      lock.unlock();
      std::optional<Result> result;
      std::exception_ptr thrown;
      try {
        result = worker(job);
      } catch (...) {
        thrown = std::current_exception();
      }
      lock.lock();
      if (thrown) failure = thrown;
      results.emplace(job, std::move(result));
      changed.notify_all();
    }
  };
  std::vector<std::jthread> workers;
  workers.reserve(threads);
  for (int i = 0; i < threads; ++i) workers.emplace_back(work);

  for (std::int64_t job = 0; job < count; ++job) {
    std::unique_lock lock{mutex};
    changed.wait(lock, [&] { return results.contains(job); });
    if (failure) std::rethrow_exception(failure);
    const std::optional<Result> result = std::move(results.extract(job).mapped());
    ++taken;
    changed.notify_all();
    lock.unlock();
    if (!result || !take(job, *result)) break;
  }
  for (std::jthread& worker : workers) worker.request_stop();
}

}  // namespace tilebout::arena
