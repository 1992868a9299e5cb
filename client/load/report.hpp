#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>

#include "client/load/latencies.hpp"

namespace tilebout::load {

// What a run has seen. Errors count from the first connection, and the rest from the last.
struct Report {
  // Further causes are counted together.
  static constexpr std::size_t max_causes = 32;

  std::chrono::duration<double> time{};
  Latencies answers;             // One for each move, from when it was due.
  std::uint64_t match_ends = 0;  // As players heard them, so two for a match.
  std::uint64_t runs = 0;        // That have ended.
  std::uint64_t deltas = 0;
  std::uint64_t delta_bytes = 0;  // Of frames that had nothing else, and how many deltas those had.
  std::uint64_t deltas_sized = 0;
  std::map<std::string, std::uint64_t> errors;

  // For each follower of a tournament who was told anything of it.
  using BytesByFollower = std::map<std::size_t, std::uint64_t>;
  BytesByFollower entrant_bytes;
  BytesByFollower spectator_bytes;

  void add_error(const std::string& cause);
  [[nodiscard]] std::uint64_t error_count() const;
};

// One line each.
[[nodiscard]] std::string progress_of(const Report& report);
[[nodiscard]] std::string to_json(const Report& report);

[[nodiscard]] std::string to_text(const Report& report);

}  // namespace tilebout::load
