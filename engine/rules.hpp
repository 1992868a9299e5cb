#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/result.hpp"

namespace tilebout {

// Counts from the start of play, and stands still during a hold.
using MatchTime = std::chrono::milliseconds;

// A change that would play a stored match out differently is a new version of that mode's rules,
// and the old one stays playable. Everything here gives the first version unless it is asked for
// another.
inline constexpr std::uint32_t rules_version = 1;
inline constexpr std::uint32_t newest_rules_version = 2;

enum class Mode : std::uint8_t { race, battle, duel };

inline constexpr std::array all_modes{Mode::race, Mode::battle, Mode::duel};

// A setting that the mode does not use is absent.
struct Rules {
  Mode mode = Mode::battle;
  int board_size = 4;
  std::optional<std::int64_t> target_tile;
  MatchTime time_limit{};
  std::optional<MatchTime> increment;
  std::optional<MatchTime> idle_limit;
  MatchTime move_interval{};
  std::uint32_t version = rules_version;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of a defaulted comparison for a pointer.
  friend auto operator<=>(const Rules&, const Rules&) = default;
};

// What code outside the rules needs to know of a mode.
struct ModeTraits {
  std::string_view name;
  bool takes_turns = false;  // One board, and a chess clock for each seat.
  bool has_stones = false;
  Rules standard;
  MatchTime stone_flight{};         // From a throw to the moment when its stones are due.
  std::optional<MatchTime> reload;  // From a seat's throw to its next, if it has to wait.
};

[[nodiscard]] const ModeTraits& traits_of(Mode mode);

// Of the mode's newest version that is not above `version`.
[[nodiscard]] const ModeTraits& traits_of(Mode mode, std::uint32_t version);

[[nodiscard]] std::optional<Mode> mode_named(std::string_view name);

// What is left out is standard.
struct RulesRequest {
  Mode mode = Mode::battle;
  std::optional<std::int64_t> board_size;
  std::optional<std::int64_t> target_tile;
  std::optional<std::int64_t> time_limit_ms;
  std::optional<std::int64_t> increment_ms;
  std::optional<std::int64_t> idle_limit_ms;
  std::optional<MatchTime> move_interval;
  std::uint32_t version = rules_version;  // The newest that the caller knows.
};

struct RulesError {
  std::string message;
};

// Fills in what the mode uses, drops what it does not, and checks the ranges.
Result<Rules, RulesError> make_rules(const RulesRequest& request);

// The pace is the operator's choice, and does not count here.
[[nodiscard]] bool is_standard(const Rules& rules);

}  // namespace tilebout
