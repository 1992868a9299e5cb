#include "server/store/threaded_store_queue.hpp"

#include <spdlog/spdlog.h>

#include "server/threads/thread_priority.hpp"

namespace tilebout::server {
namespace {

// A commit with no more than this is not followed by a whole tick's wait.
constexpr std::size_t appends_of_one_match = 2;
constexpr std::chrono::microseconds least_commit_interval{800};

}  // namespace

ThreadedStoreQueue::ThreadedStoreQueue(std::unique_ptr<Store> store,
                                       std::vector<std::unique_ptr<StoreReader>> readers,
                                       Courier courier, Duration tick, Metrics& metrics)
    : courier_(std::move(courier)), tick_(tick), metrics_(metrics) {
  threads_.emplace_back([this, store = std::move(store)] { write_until_stopped(*store); });
  Requester::Lane lane = Requester::Lane::login;
  for (std::unique_ptr<StoreReader>& reader : readers) {
    threads_.emplace_back(
        [this, lane, reader = std::move(reader)] { read_until_stopped(*reader, lane); });
    lane = Requester::Lane::query;
  }
}

void ThreadedStoreQueue::stop() {
  {
    const std::scoped_lock lock{mutex_, lanes_[0].mutex, lanes_[1].mutex};
    stopping_ = true;
  }
  writable_.notify_all();
  for (Lane& lane : lanes_) lane.readable.notify_all();
  // One at a time, so that the last connection to close knows it, and folds the log into the file.
  threads_.clear();
}

void ThreadedStoreQueue::submit(Append append) { add_to_batch(std::move(append)); }

void ThreadedStoreQueue::submit(Write write) { add_to_batch(std::move(write)); }

void ThreadedStoreQueue::submit(Read read) {
  Lane& lane = lanes_.at(static_cast<std::size_t>(read.requester.lane));
  {
    const std::scoped_lock lock{lane.mutex};
    lane.reads.add(std::move(read));
  }
  lane.readable.notify_one();
}

template <class Work>
void ThreadedStoreQueue::add_to_batch(Work work) {
  std::unique_lock lock{mutex_};
  next_.add(std::move(work));
  if (gathering_ > 0 || std::exchange(next_is_due_, true)) return;
  lock.unlock();
  writable_.notify_one();
}

void ThreadedStoreQueue::gather(const std::function<void()>& submit_many) {
  std::unique_lock lock{mutex_};
  ++gathering_;
  lock.unlock();
  submit_many();
  lock.lock();
  const bool others_may_finish =
      --gathering_ > 0 && std::chrono::steady_clock::now() < last_round_at_ + 2 * tick_;
  if (next_.empty() || others_may_finish || std::exchange(next_is_due_, true)) return;
  lock.unlock();
  writable_.notify_one();
}

void ThreadedStoreQueue::write_until_stopped(Store& store) {
  Committer committer{metrics_};
  const std::function<Instant()> clock = std::chrono::steady_clock::now;
  for (Instant not_before;;) {
    std::unique_lock lock{mutex_};
    writable_.wait(lock, [&] { return stopping_ || committer.busy() || next_is_due_; });
    if (clock() < not_before) {
      lock.unlock();
      std::this_thread::sleep_until(not_before);
      lock.lock();
    }
    const bool is_busy = next_.appends() > appends_of_one_match;
    committer.take(next_);
    next_is_due_ = false;
    const Instant began = last_round_at_ = clock();
    const bool last_try = stopping_;
    lock.unlock();
    if (!committer.busy()) return;

    std::vector<Committer::Report> reports = committer.run(store, clock);
    failing_ = committer.failing();
    if (!reports.empty()) {
      courier_([reports = std::move(reports)] {
        for (const auto& [batch, stored] : reports) batch.report(stored);
      });
    }
    if (last_try && committer.down()) return;
    // A little under a tick, so that commits fall back into step after one was late.
    const Duration interval = is_busy ? tick_ * 4 / 5 : least_commit_interval;
    not_before = began + (committer.down() ? retry_interval : interval);
  }
}

void ThreadedStoreQueue::read_until_stopped(StoreReader& reader, Requester::Lane which) {
  if (which == Requester::Lane::query) yield_to_players();
  Lane& lane = lanes_.at(static_cast<std::size_t>(which));
  for (;;) {
    std::optional<Read> read;
    std::unique_lock lock{lane.mutex};
    lane.readable.wait(lock, [&] { return stopping_ || (read = lane.reads.take()); });
    if (!read) return;
    lock.unlock();
    lane.readable.notify_one();  // Another share's turn may have come too.

    const Instant began = std::chrono::steady_clock::now();
    bool succeeded = true;
    try {
      read->work(reader);
    } catch (const StoreError& error) {
      spdlog::warn("a query failed: {}", error.what());
      succeeded = false;
    }
    const Duration took = std::chrono::steady_clock::now() - began;
    read->done(succeeded);
    lock.lock();
    lane.reads.finish(read->requester, took);
  }
}

}  // namespace tilebout::server
