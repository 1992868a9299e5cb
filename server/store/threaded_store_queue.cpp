#include "server/store/threaded_store_queue.hpp"

#include <spdlog/spdlog.h>

#include "server/threads/thread_priority.hpp"

namespace tilebout::server {

ThreadedStoreQueue::ThreadedStoreQueue(std::unique_ptr<Store> store,
                                       std::vector<std::unique_ptr<StoreReader>> readers,
                                       Courier courier, Metrics& metrics)
    : courier_(std::move(courier)), metrics_(metrics) {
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
  const bool was_empty = next_.empty();
  next_.add(std::move(work));
  lock.unlock();
  if (was_empty) writable_.notify_one();
}

void ThreadedStoreQueue::write_until_stopped(Store& store) {
  Committer committer{metrics_};
  const std::function<Instant()> clock = std::chrono::steady_clock::now;
  for (;;) {
    std::unique_lock lock{mutex_};
    writable_.wait(lock, [&] { return stopping_ || committer.busy() || !next_.empty(); });
    committer.take(next_);
    const bool last_try = stopping_;
    lock.unlock();
    if (!committer.busy()) return;

    const Instant began = clock();
    std::vector<Committer::Report> reports = committer.run(store, clock);
    failing_ = committer.failing();
    if (!reports.empty()) {
      courier_([reports = std::move(reports)] {
        for (const auto& [batch, stored] : reports) batch.report(stored);
      });
    }
    if (last_try && committer.down()) return;
    std::this_thread::sleep_until(began + (committer.down() ? retry_interval : commit_interval));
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
