#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "server/core/runtime/committer.hpp"
#include "server/core/runtime/read_queue.hpp"
#include "server/threads/courier.hpp"
#include "server/threads/ticks.hpp"

namespace tilebout::server {

// Storage on threads of its own: one that commits for all matches together, one for logins, and the
// others for queries. So no login waits for a query, and neither waits for a commit or holds one
// up.
class ThreadedStoreQueue final : public StoreQueue {
 public:
  static constexpr std::chrono::milliseconds retry_interval{50};

  // Each reader gets a thread. The first is for logins, and there must be another. Work that comes
  // in one tick of the I/O threads is to share a commit.
  ThreadedStoreQueue(std::unique_ptr<Store> store,
                     std::vector<std::unique_ptr<StoreReader>> readers, Courier& courier,
                     const Ticks& ticks, Metrics& metrics);

  ~ThreadedStoreQueue() override { stop(); }

  // Makes one last try at what is not yet stored. No callback comes afterwards.
  void stop();

  // Calls `submit_many`, and begins no commit until all such calls have ended. If they keep
  // overlapping, the first to end after two ticks begins one.
  void gather(const std::function<void()>& submit_many);

  void submit(Append append) override;
  void submit(Write write) override;
  void submit(Read read) override;
  [[nodiscard]] bool failing() const override { return failing_; }

 private:
  // With a lock of its own, since the threads that hold it have a low priority.
  struct Lane {
    std::mutex mutex;
    std::condition_variable readable;
    ReadQueue reads;
  };

  void make_due(std::unique_lock<std::mutex> lock);
  void send_back(Committer::Report report);
  void write_until_stopped(Store& store);
  void read_until_stopped(StoreReader& reader, Requester::Lane which);

  std::unique_ptr<Store> store_;
  std::vector<std::unique_ptr<StoreReader>> readers_;
  Courier& courier_;
  const Ticks ticks_;
  Metrics& metrics_;
  std::atomic<bool> failing_ = false;
  std::atomic<bool> stopping_ = false;

  std::mutex mutex_;
  std::condition_variable writable_;
  Batch next_;
  bool next_is_due_ = false;
  int gathering_ = 0;
  Instant last_round_at_;
  std::array<Lane, 2> lanes_;

  std::vector<std::jthread> threads_;
};

}  // namespace tilebout::server
