#include "server/store/upkeep.hpp"

#include <spdlog/spdlog.h>

#include <condition_variable>
#include <mutex>

#include "server/store/step_pace.hpp"

namespace tilebout::server {
namespace {

constexpr std::chrono::milliseconds rest_when_idle{500};
constexpr std::chrono::seconds rest_after_a_failure{10};

// A busy server packs a few matches in every pass, which is no news.
constexpr std::int64_t matches_worth_a_line = 1'000;

}  // namespace

Upkeep::Upkeep(UpkeepConnection connection, Terms terms)
    : connection_(std::move(connection)),
      terms_(std::move(terms)),
      thread_([this](const std::stop_token& stop) { work_until(stop); }) {}

void Upkeep::work_until(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock{mutex};
  std::condition_variable_any stopped;
  std::string last_failure;
  while (!stop.stop_requested()) {
    const Instant began = std::chrono::steady_clock::now();
    Duration rest = rest_when_idle;
    try {
      if (may_work(began) && step(began)) {
        rest = rest_after(std::chrono::steady_clock::now() - began);
        last_failure.clear();
      }
    } catch (const StoreError& error) {
      rest = rest_after_a_failure;
      if (std::exchange(last_failure, error.what()) != error.what()) {
        spdlog::warn("packing and pruning will be tried again: {}", last_failure);
      }
    }
    stopped.wait_for(lock, stop, rest, [] { return false; });
  }
}

bool Upkeep::may_work(Instant now) {
  if (!terms_.is_this_nodes_job) return true;
  if (!terms_.is_this_nodes_job()) {
    its_job_since_.reset();
    return false;
  }
  if (!its_job_since_) its_job_since_ = now;
  return now >= *its_job_since_ + wait_in_a_cluster;
}

// Pruning goes first, so that nothing is packed only to be deleted.
bool Upkeep::step(Instant now) {
  if (!pruning_ && terms_.prune_older_than.count() > 0 && now >= next_pruning_) {
    next_pruning_ = now + time_between_prunings;
    pruning_.emplace(*connection_.db,
                     std::chrono::floor<WallTime::duration>(std::chrono::system_clock::now()),
                     terms_.prune_older_than, sql::Pruning::Effect::deletes);
  }
  if (!packing_ && now >= next_packing_) {
    packing_.emplace(*connection_.db, connection_.with_each_packed_log);
  }
  if (!pruning_ && !packing_) return false;
  pruning_ ? prune_some() : pack_some(now);
  return true;
}

void Upkeep::prune_some() {
  if (pruning_->step()) return;
  spdlog::info("pruned {}", in_words(pruning_->counts()));
  pruning_.reset();
}

void Upkeep::pack_some(Instant now) {
  if (packing_->step()) return;
  if (const std::int64_t packed = packing_->matches_packed(); packed > 0) {
    spdlog::log(packed >= matches_worth_a_line ? spdlog::level::info : spdlog::level::debug,
                "finished matches packed: {}", packed);
  }
  packing_.reset();
  next_packing_ = now + time_between_packings;
}

}  // namespace tilebout::server
