#pragma once

#include <chrono>
#include <optional>

#include "server/core/base/crowd.hpp"
#include "server/core/lobby/plan.hpp"

namespace tilebout::server {

struct LobbyContext;

// Counts who plays and who waits in each mode, and keeps the table `crowd` up to date. So every
// node can answer for the whole cluster, and no HTTP request reaches the lobby.
class CrowdCounter {
 public:
  // From a change to its write. All changes in between are written with it.
  static constexpr std::chrono::seconds delay{1};

  explicit CrowdCounter(const LobbyContext& lobby);

  // `by` is 1 for those who come, and -1 for those who go.
  void count_players(const Plan& plan, int by);
  void count_seeker(const Rules& rules, bool bot, int by);

  void wake();
  [[nodiscard]] std::optional<Instant> next_wake() const { return write_at_; }

 private:
  const LobbyContext& lobby_;
  Crowd counted_;
  std::optional<Crowd> stored_;  // Absent while the table may have anything.
  std::optional<Instant> write_at_;
  bool writing_ = false;
};

}  // namespace tilebout::server
