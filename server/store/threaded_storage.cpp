#include "server/store/threaded_storage.hpp"

#include <spdlog/spdlog.h>

namespace tilebout::server {

ThreadedStorage::ThreadedStorage(std::unique_ptr<Store> store,
                                 std::vector<std::unique_ptr<Archive>> archives, Courier courier,
                                 Metrics& metrics)
    : courier_(std::move(courier)), metrics_(metrics) {
  threads_.emplace_back([this, store = std::move(store)] { write_until_stopped(*store); });
  for (std::unique_ptr<Archive>& archive : archives) {
    threads_.emplace_back([this, archive = std::move(archive)] { read_until_stopped(*archive); });
  }
}

void ThreadedStorage::stop() {
  {
    const std::scoped_lock lock{mutex_};
    stopping_ = true;
  }
  writable_.notify_all();
  readable_.notify_all();
  // One at a time, so that the last connection to close knows it, and folds the log into the file.
  threads_.clear();
}

void ThreadedStorage::submit(Append append) { add_to_batch(std::move(append)); }

void ThreadedStorage::submit(Write write) { add_to_batch(std::move(write)); }

void ThreadedStorage::submit(Read read) {
  {
    const std::scoped_lock lock{mutex_};
    reads_.push_back(std::move(read));
  }
  readable_.notify_one();
}

template <class Work>
void ThreadedStorage::add_to_batch(Work work) {
  std::unique_lock lock{mutex_};
  const bool was_empty = next_.empty();
  next_.add(std::move(work));
  lock.unlock();
  if (was_empty) writable_.notify_one();
}

void ThreadedStorage::write_until_stopped(Store& store) {
  Batch batch;
  for (bool last = false; !last;) {
    {
      std::unique_lock lock{mutex_};
      writable_.wait(lock, [&] { return stopping_ || failed_since_ || !next_.empty(); });
      batch.absorb(next_);
      last = stopping_;
    }
    if (last && batch.empty()) return;
    const Instant began = std::chrono::steady_clock::now();
    try_commit(store, batch);
    std::this_thread::sleep_until(began + (failed_since_ ? retry_interval : commit_interval));
  }
}

void ThreadedStorage::try_commit(Store& store, Batch& batch) {
  const Instant began = std::chrono::steady_clock::now();
  try {
    batch.commit(store);
  } catch (const StoreError& error) {
    metrics_.commit_failed();
    if (!failed_since_) failed_since_ = began;
    if (std::chrono::steady_clock::now() - *failed_since_ < failing_after) return;
    if (!failing_.exchange(true)) spdlog::error("storage is failing: {}", error.what());
    report(batch.take_impatient(), false);
    return;
  }
  metrics_.committed(std::chrono::steady_clock::now() - began);
  failed_since_.reset();
  if (failing_.exchange(false)) spdlog::info("storage works again");
  report(std::exchange(batch, {}), true);
}

void ThreadedStorage::report(Batch batch, bool stored) {
  if (!batch.empty()) courier_([batch = std::move(batch), stored] { batch.report(stored); });
}

void ThreadedStorage::read_until_stopped(Archive& archive) {
  for (;;) {
    std::unique_lock lock{mutex_};
    readable_.wait(lock, [&] { return stopping_ || !reads_.empty(); });
    if (stopping_) return;
    const Read read = std::move(reads_.front());
    reads_.pop_front();
    lock.unlock();

    bool succeeded = true;
    try {
      read.work(archive);
    } catch (const StoreError& error) {
      spdlog::warn("a query failed: {}", error.what());
      succeeded = false;
    }
    read.done(succeeded);
  }
}

}  // namespace tilebout::server
