#include "engine/rules.hpp"

#include <bit>

namespace tilebout {
namespace {

struct Setting {
  std::string_view name;
  bool used;
  std::optional<std::int64_t> value;
  std::int64_t low;
  std::int64_t high;
};

std::optional<RulesError> range_error(const RulesRequest& request, const Rules& standard) {
  const std::array<Setting, 5> settings{{
      {"board_size", true, request.board_size, 3, 8},
      {"target_tile", standard.target_tile.has_value(), request.target_tile, 8, 131'072},
      {"time_limit_ms", true, request.time_limit_ms, 1'000, 3'600'000},
      {"increment_ms", standard.increment.has_value(), request.increment_ms, 0, 60'000},
      {"idle_limit_ms", standard.idle_limit.has_value(), request.idle_limit_ms, 500, 600'000},
  }};
  for (const auto& [name, used, value, low, high] : settings) {
    if (used && value && (*value < low || *value > high)) {
      return RulesError{std::string{name} + " must be from " + std::to_string(low) + " to " +
                        std::to_string(high) + ", not " + std::to_string(*value)};
    }
  }
  return std::nullopt;
}

}  // namespace

Result<Rules, RulesError> make_rules(const RulesRequest& request) {
  Rules rules = traits_of(request.mode, request.version).standard;
  if (auto error = range_error(request, rules)) return *error;

  if (request.board_size) rules.board_size = static_cast<int>(*request.board_size);
  if (request.target_tile && rules.target_tile) rules.target_tile = request.target_tile;
  if (request.time_limit_ms) rules.time_limit = MatchTime{*request.time_limit_ms};
  if (request.increment_ms && rules.increment) rules.increment = MatchTime{*request.increment_ms};
  if (request.idle_limit_ms && rules.idle_limit) {
    rules.idle_limit = MatchTime{*request.idle_limit_ms};
  }
  if (request.move_interval) rules.move_interval = *request.move_interval;

  if (rules.target_tile && !std::has_single_bit(static_cast<std::uint64_t>(*rules.target_tile))) {
    return RulesError{"target_tile must be a power of two, not " +
                      std::to_string(*rules.target_tile)};
  }
  return rules;
}

bool is_standard(const Rules& rules) {
  Rules standard = traits_of(rules.mode, rules.version).standard;
  standard.move_interval = rules.move_interval;
  return rules == standard;
}

}  // namespace tilebout
