#pragma once

#include <string>

namespace tilebout::server {

struct LogSettings {
  std::string format = "text";
  std::string level = "info";
};

// Sends spdlog's lines to standard error through a bounded queue. If the reader of the log stalls,
// the oldest lines are lost, and no match waits.
void start_logging(const LogSettings& settings);

// Writes an error past the queue, for a process that is about to end without emptying it.
void log_at_once(const std::string& error);

}  // namespace tilebout::server
