#pragma once

#include <deque>
#include <future>
#include <optional>
#include <string>

#include "client/core/run_audit.hpp"

namespace tilebout::console {

// Audits each run that has ended, on another thread, since it may have to fetch moves.
class RunChecks {
 public:
  explicit RunChecks(client::Address server) : server_(std::move(server)) {}

  void add(client::RunMirror run);

  // Takes in the audits that have finished.
  void update();

  // Null unless that run was the last to be audited.
  [[nodiscard]] const client::RunReport* report_on(const std::string& run_id) const;

  // The last report of a run that failed its check.
  [[nodiscard]] const std::optional<client::RunReport>& failure() const { return failure_; }

  // That one and the last of all, to leave in the terminal. It waits for the audits.
  [[nodiscard]] std::string summary() const;

 private:
  void take_oldest();

  client::Address server_;
  std::deque<std::shared_future<client::RunReport>> running_;
  std::optional<client::RunReport> last_;
  std::optional<client::RunReport> failure_;
};

}  // namespace tilebout::console
