#include "server/core/runtime/committer.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <iterator>

namespace tilebout::server {

void Committer::take(Batch& batch) {
  for (Write& write : batch.take_writes()) {
    (write.order == Order::apart ? apart_ : in_order_).writes.push_back(std::move(write));
  }
  appends_.absorb(batch);
}

bool Committer::busy() const {
  return down() || !appends_.empty() || !in_order_.writes.empty() || !apart_.writes.empty();
}

std::vector<Committer::Report> Committer::run(Store& store, const std::function<Instant()>& clock) {
  Round round{store, clock};
  const Instant began = clock();
  const bool suspicious = std::exchange(failed_, false) || in_order_.at_once != all;
  if (suspicious) {
    give_up([](const Write& write) { return write.order == Order::strict; }, round);
  } else {
    in_order_.move_to(appends_, all);
  }
  if ((suspicious || !appends_.empty()) && !commit(appends_, round)) {
    in_order_.take_back(appends_);
    note_down(began, round);
    return std::move(round.reports);
  }
  down_since_.reset();
  if (std::exchange(failing_, false)) spdlog::info("storage works again");
  commit_some(in_order_, all, round);
  commit_some(apart_, 1, round);
  return std::move(round.reports);
}

bool Committer::commit(Batch& batch, Round& round) {
  const Instant began = round.clock();
  try {
    batch.commit(round.store);
  } catch (const StoreError& error) {
    metrics_.commit_failed();
    failed_ = true;
    last_cause_ = error.what();
    return false;
  }
  metrics_.committed(round.clock() - began);
  round.reports.push_back({std::exchange(batch, {}), true});
  return true;
}

void Committer::commit_some(Queue& queue, std::size_t most, Round& round) {
  const std::size_t count = std::min({queue.writes.size(), queue.at_once, most});
  if (count == 0) {
    queue.at_once = all;
    return;
  }
  Batch batch;
  queue.move_to(batch, count);
  if (!commit(batch, round)) {
    if (count > 1 || ++queue.tries_alone < tries_of_a_lone_write) {
      queue.take_back(batch);
      queue.at_once = (count + 1) / 2;
      return;
    }
    spdlog::error("one write fails while storage works: {}", last_cause_);
    round.reports.push_back({std::move(batch), false});
    failed_ = false;  // Its cause is gone.
  }
  queue.tries_alone = 0;
  queue.at_once = queue.writes.empty() ? all : 2 * count;
}

void Committer::note_down(Instant since, Round& round) {
  in_order_.tries_alone = apart_.tries_alone = 0;
  if (!down_since_) down_since_ = since;
  if (round.clock() - *down_since_ < failing_after) return;
  if (!std::exchange(failing_, true)) spdlog::error("storage is failing: {}", last_cause_);
  give_up([](const Write& write) { return write.patience == Patience::brief; }, round);
}

void Committer::give_up(bool (*which)(const Write&), Round& round) {
  Batch given_up;
  for (Queue* queue : {&in_order_, &apart_}) {
    for (Write& write : std::exchange(queue->writes, {})) {
      which(write) ? given_up.add(std::move(write)) : queue->writes.push_back(std::move(write));
    }
  }
  if (!given_up.empty()) round.reports.push_back({std::move(given_up), false});
}

void Committer::Queue::move_to(Batch& batch, std::size_t count) {
  for (; count > 0 && !writes.empty(); --count, writes.pop_front()) {
    batch.add(std::move(writes.front()));
  }
}

void Committer::Queue::take_back(Batch& batch) {
  std::vector<Write> taken = batch.take_writes();
  std::move(taken.rbegin(), taken.rend(), std::front_inserter(writes));
}

}  // namespace tilebout::server
