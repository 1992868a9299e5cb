#include "client/console/run_checks.hpp"

#include <fmt/format.h>

#include "client/review/review_wording.hpp"
#include "proto/text.hpp"

namespace tilebout::console {
namespace {

// With more, the screen waits for the oldest.
constexpr std::size_t most_audits_at_once = 8;

std::string lines_of(const client::RunReport& report) {
  return fmt::format("Run {}: {}\n{}\n", wire::printable(report.run_id), report.result,
                     report.fairness);
}

}  // namespace

void RunChecks::add(client::RunMirror run) {
  if (run.position().moves == 0 && run.end()) return;  // Nothing was played.
  if (running_.size() == most_audits_at_once) take_oldest();
  running_.emplace_back(std::async(std::launch::async, [ended = std::move(run), server = server_] {
    return client::report_on(ended, server);
  }));
}

void RunChecks::update() {
  while (!running_.empty() &&
         running_.front().wait_for(std::chrono::seconds{}) == std::future_status::ready) {
    take_oldest();
  }
}

const client::RunReport* RunChecks::report_on(const std::string& run_id) const {
  return last_ && last_->run_id == run_id ? &*last_ : nullptr;
}

std::string RunChecks::summary() const {
  RunChecks all = *this;
  while (!all.running_.empty()) all.take_oldest();
  if (!all.last_) return {};
  const bool one_before_failed = all.failure_ && all.failure_->run_id != all.last_->run_id;
  const bool passed = all.last_->check == client::RunReport::Check::passed;
  return (one_before_failed ? lines_of(*all.failure_) : "") + lines_of(*all.last_) +
         (passed ? client::how_to_review(server_, all.last_->run_id) : "");
}

void RunChecks::take_oldest() {
  last_ = running_.front().get();
  running_.pop_front();
  if (last_->check == client::RunReport::Check::failed) failure_ = last_;
}

}  // namespace tilebout::console
