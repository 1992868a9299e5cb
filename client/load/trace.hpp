#pragma once

#include <chrono>
#include <fstream>
#include <string>
#include <string_view>

namespace tilebout::load {

// A CSV file with a row for each answer and for each player's start of a match. Its times are Unix
// microseconds, so that a slow moment can be found in the server's log.
class Trace {
 public:
  using Clock = std::chrono::steady_clock;

  // Throws client::Failure, as `finish` does.
  explicit Trace(std::string path);

  void answer(Clock::time_point due, Clock::time_point answered);
  void start();
  void finish();

 private:
  void add(std::string_view event, Clock::time_point at, Clock::duration took);
  void require_written() const;

  std::string path_;
  std::ofstream file_;
  Clock::duration to_unix_time_;
};

}  // namespace tilebout::load
