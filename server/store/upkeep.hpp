#pragma once

#include <functional>
#include <optional>
#include <thread>

#include "server/store/pruning.hpp"
#include "server/store/upkeep_connection.hpp"

namespace tilebout::server {

// The thread that packs finished matches and prunes old games, a small step at a time.
class Upkeep {
 public:
  static constexpr std::chrono::seconds time_between_packings{10};
  static constexpr std::chrono::days time_between_prunings{1};

  // While an old node restarts, all the nodes that are left may be new ones.
  static constexpr std::chrono::seconds wait_in_a_cluster{20};

  struct Terms {
    std::chrono::days prune_older_than{};  // Zero for never.

    // Empty for a server that runs alone. It is asked on this thread before each step, and work
    // begins once it has been true for `wait_in_a_cluster`.
    std::function<bool()> is_this_nodes_job;
  };

  Upkeep(UpkeepConnection connection, Terms terms);

 private:
  void work_until(const std::stop_token& stop);
  [[nodiscard]] bool may_work(Instant now);

  // False if there was nothing to do.
  bool step(Instant now);
  void prune_some();
  void pack_some(Instant now);

  const UpkeepConnection connection_;
  const Terms terms_;
  std::optional<Instant> its_job_since_;
  Instant next_pruning_;
  Instant next_packing_;
  std::optional<sql::Pruning> pruning_;
  std::optional<sql::Packing> packing_;

  std::jthread thread_;  // Last, so that it ends first.
};

}  // namespace tilebout::server
