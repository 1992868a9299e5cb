#include "server/store/threaded_store_queue.hpp"

#include <spdlog/spdlog.h>

#include <map>

#include "server/threads/thread_priority.hpp"

namespace tilebout::server {
namespace {

// For a server that is too quiet to work in ticks.
constexpr std::chrono::microseconds least_commit_interval{800};

}  // namespace

ThreadedStoreQueue::ThreadedStoreQueue(std::unique_ptr<Store> store,
                                       std::vector<std::unique_ptr<StoreReader>> readers,
                                       Courier& courier, const Ticks& ticks, Metrics& metrics)
    : store_(std::move(store)),
      readers_(std::move(readers)),
      courier_(courier),
      ticks_(ticks),
      metrics_(metrics) {
  threads_.emplace_back([this] { write_until_stopped(*store_); });
  Requester::Lane lane = Requester::Lane::login;
  for (const std::unique_ptr<StoreReader>& reader : readers_) {
    threads_.emplace_back([this, lane, &own = *reader] { read_until_stopped(own, lane); });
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
  threads_.clear();
  // One at a time, so that the last connection to close knows it, and folds the log into the file.
  store_.reset();
  readers_.clear();
}

void ThreadedStoreQueue::submit(Append append) {
  std::unique_lock lock{mutex_};
  next_.add(std::move(append), courier_.this_thread());
  if (gathering_ == 0) make_due(std::move(lock));
}

void ThreadedStoreQueue::submit(Write write) {
  std::unique_lock lock{mutex_};
  next_.add(std::move(write));
  if (gathering_ == 0) make_due(std::move(lock));
}

void ThreadedStoreQueue::submit(Read read) {
  Lane& lane = lanes_.at(static_cast<std::size_t>(read.requester.lane));
  {
    const std::scoped_lock lock{lane.mutex};
    lane.reads.add(std::move(read));
  }
  lane.readable.notify_one();
}

void ThreadedStoreQueue::gather(const std::function<void()>& submit_many) {
  std::unique_lock lock{mutex_};
  ++gathering_;
  lock.unlock();
  submit_many();
  lock.lock();
  const bool others_may_finish =
      --gathering_ > 0 && std::chrono::steady_clock::now() < last_round_at_ + 2 * ticks_.length;
  if (!next_.empty() && !others_may_finish) make_due(std::move(lock));
}

void ThreadedStoreQueue::make_due(std::unique_lock<std::mutex> lock) {
  if (std::exchange(next_is_due_, true)) return;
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
      if (gathering_ > 0) next_is_due_ = false;  // The commit is not to split a tick's moves.
      continue;
    }
    const bool is_busy = next_.appends() > Ticks::work_of_one_match;
    committer.take(next_);
    next_is_due_ = false;
    const Instant began = last_round_at_ = clock();
    const bool last_try = stopping_;
    lock.unlock();
    if (!committer.busy()) return;

    std::vector<Committer::Report> reports = committer.run(store, clock);
    failing_ = committer.failing();
    for (Committer::Report& report : reports) send_back(std::move(report));
    if (last_try && committer.down()) return;
    not_before = is_busy ? ticks_.commit_after(began) : began + least_commit_interval;
    if (committer.down()) not_before = began + retry_interval;
  }
}

// A thread is woken once for all the moves that it brought, whose rooms are still in its cache.
void ThreadedStoreQueue::send_back(Committer::Report report) {
  std::map<std::size_t, std::vector<Batch::Receipt>> by_thread;
  for (Batch::Receipt& receipt : report.batch.take_receipts()) {
    by_thread[receipt.thread].push_back(std::move(receipt));
  }
  for (auto& [thread, its_own] : by_thread) {
    courier_.run_on(thread, [receipts = std::move(its_own)] {
      for (const Batch::Receipt& receipt : receipts) receipt.deliver();
    });
  }
  if (report.batch.empty()) return;
  courier_.run_behind_all([rest = std::move(report)] { rest.batch.report_writes(rest.stored); });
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
