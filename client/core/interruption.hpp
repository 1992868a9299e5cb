#pragma once

#include <array>
#include <csignal>

namespace tilebout::client {

// While one of these exists, the first Ctrl-C or SIGTERM asks for an orderly end, and a closed
// pipe is an error and not a signal. A second Ctrl-C ends the program. Not public.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  // Any thread may ask.
  [[nodiscard]] static bool came();

 private:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGPIPE};

  std::array<struct sigaction, signals.size()> before_{};
};

}  // namespace tilebout::client
