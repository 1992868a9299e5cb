#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "engine/rules.hpp"

namespace tilebout::server {

class NameFilter;

// What the operator may choose about the game and the lobby. docs/limits.md gives the reasons.
struct Settings {
  std::string version;
  std::chrono::milliseconds countdown{3'000};
  std::optional<MatchTime> move_interval;  // Absent: each mode's own.
  std::chrono::milliseconds ready_timeout{10'000};
  std::chrono::milliseconds return_timeout{60'000};
  int message_rate = 100;     // 0 is unlimited.
  int max_per_address = 256;  // 0 lifts every limit by address.
  int max_house_matches = 1'000;
  std::string server_name;
  std::string notice;
  std::shared_ptr<const NameFilter> name_filter;  // Null if any name will do.

  // Long enough to read a result, before a match that opens by itself.
  [[nodiscard]] std::chrono::milliseconds pause() const { return 2 * countdown; }
};

}  // namespace tilebout::server
