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

  [[nodiscard]] Heard wait(std::chrono::milliseconds limit = std::chrono::hours{1}) const;

  // From any thread.
  static void nudge();

  // Ends the process, with success, if it is still there after that long.
  static void exit_within(std::chrono::milliseconds time);

 private:
  sigset_t awaited_{};
};

}  // namespace tilebout::server
