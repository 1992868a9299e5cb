#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "server/core/batch.hpp"
#include "server/core/metrics.hpp"

namespace tilebout::server {

// Storage on threads of its own: one that commits for all matches together, and one for each
// archive, so that no query waits for a commit or holds one up.
class ThreadedStorage final : public Storage {
 public:
  // Waiting this long for more work halves the cost of a move, and adds under a millisecond.
  static constexpr std::chrono::milliseconds commit_interval{1};
  static constexpr std::chrono::milliseconds retry_interval{50};
  static constexpr std::chrono::seconds failing_after{1};

  // Runs one commit's callbacks, in the order given. Handing them over together wakes the I/O
  // threads once for each commit, and not once for each move.
  using Courier = std::function<void(std::function<void()>)>;

  ThreadedStorage(std::unique_ptr<Store> store, std::vector<std::unique_ptr<Archive>> archives,
                  Courier courier, Metrics& metrics);

  ~ThreadedStorage() override { stop(); }

  // Makes one last try at what is not yet stored. No callback comes afterwards.
  void stop();

  void submit(Append append) override;
  void submit(Write write) override;
  void submit(Read read) override;
  [[nodiscard]] bool failing() const override { return failing_; }

 private:
  template <class Work>
  void add_to_batch(Work work);

  void write_until_stopped(Store& store);
  void try_commit(Store& store, Batch& batch);
  void report(Batch batch, bool stored);
  void read_until_stopped(Archive& archive);

  Courier courier_;
  Metrics& metrics_;
  std::atomic<bool> failing_ = false;
  std::optional<Instant> failed_since_;  // The writing thread's own.

  std::mutex mutex_;
  std::condition_variable writable_;
  std::condition_variable readable_;
  Batch next_;
  std::deque<Read> reads_;
  bool stopping_ = false;

  std::vector<std::jthread> threads_;
};

}  // namespace tilebout::server
