#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "server/signals.hpp"

namespace tilebout::server {

// All of the main thread's waiting. That thread never calls an outside service itself, so it can
// end the process, and say why, when NATS or the database does not let go of another thread.
class Watchdog {
 public:
  // Of one call into the NATS library, all of whose own timeouts are a second or less.
  static constexpr std::chrono::seconds longest_nats_call{10};

  // For a node that has lost its lease to take itself apart.
  static constexpr std::chrono::seconds longest_leave{20};

  // A stop is promised in five seconds, even with a database that never answers.
  static constexpr std::chrono::milliseconds longest_stop{4'500};

  explicit Watchdog(const Signals& signals) : signals_(signals) {}

  // Waits a short while for a signal.
  Signals::Heard wait();

  // Runs `work` on another thread, and throws what it throws. If it outlasts `limit`, the process
  // exits with status 1. A migration may take any time, so a start has no limit but that on NATS.
  void run(const std::function<void()>& work, std::optional<std::chrono::seconds> limit = {});

  // True from the first SIGTERM or SIGINT on. The process then ends within five seconds: with
  // status 1 if NATS holds it up, and otherwise with 0, since all that was announced is stored.
  [[nodiscard]] bool stopping() const { return stop_by_.has_value(); }

 private:
  void look(std::chrono::milliseconds time_passed);

  const Signals& signals_;
  std::optional<std::chrono::steady_clock::time_point> stop_by_;
};

}  // namespace tilebout::server
