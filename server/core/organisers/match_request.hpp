#pragma once

#include <cstdint>

#include "server/core/base/settings.hpp"
#include "server/core/lobby/plan.hpp"

namespace tilebout::server {

// What a seek, a challenge or a rematch asks to play.
struct MatchRequest {
  static constexpr std::uint32_t longest_series = 7;

  Rules rules;
  std::uint32_t first_to = 0;  // 0 for a single match.

  // Fills in the standard rules and the server's pace, or says what is not allowed.
  [[nodiscard]] static Result<MatchRequest, v1::Error> checked(const v1::Rules& rules,
                                                               std::uint32_t first_to,
                                                               const Settings& settings);

  // Unrated. The series organiser takes a plan whose score has no id as the wish for a new series.
  [[nodiscard]] Plan plan_for(BySeat<Entrant> seats) const;

  friend bool operator==(const MatchRequest&, const MatchRequest&) = default;
};

}  // namespace tilebout::server
