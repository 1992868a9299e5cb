#pragma once

#include <chrono>
#include <csignal>
#include <cstdint>

namespace tilebout::server {

// What the main thread waits for. Make it before any thread starts, so that no other gets a signal.
class Signals {
 public:
  enum class Heard : std::uint8_t { nothing, stop, reload, nudge };

  Signals();

  [[nodiscard]] Heard wait(std::chrono::milliseconds limit) const;

  // From any thread.
  static void nudge();

  // Ends the process with that status, 0 or 1, if it is still there after that long. A later call
  // replaces an earlier one.
  static void exit_within(std::chrono::milliseconds time, int status);

 private:
  sigset_t awaited_{};
};

}  // namespace tilebout::server
