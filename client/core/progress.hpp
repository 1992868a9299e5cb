#pragma once

#include <unistd.h>

#include <chrono>
#include <iostream>
#include <string>

namespace tilebout::client {

// How a long run is going, on standard error: one line that changes on a terminal, and a new line
// now and then anywhere else. Not public.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  [[nodiscard]] bool is_due() const {
    return Clock::now() - shown_at_ >= std::chrono::milliseconds{on_terminal_ ? 500 : 15'000};
  }

  void show(const std::string& line) {
    clear();
    std::cerr << line << (on_terminal_ ? "" : "\n") << std::flush;
    on_show_ = on_terminal_;
    shown_at_ = Clock::now();
  }

  // A line that stays.
  void note(const std::string& line) {
    clear();
    std::cerr << line << std::endl;
  }

  void clear() {
    if (on_show_) std::cerr << "\r\x1b[K" << std::flush;
    on_show_ = false;
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_ = ::isatty(STDERR_FILENO) == 1;
  bool on_show_ = false;
  Clock::time_point shown_at_ = Clock::now();
};

}  // namespace tilebout::client
