#include "server/core/organisers/match_request.hpp"

#include "proto/convert.hpp"

namespace tilebout::server {

Result<MatchRequest, v1::Error> MatchRequest::checked(const v1::Rules& rules,
                                                      std::uint32_t first_to,
                                                      const Settings& settings) {
  const auto full = wire::requested_rules(rules, settings.move_interval);
  if (!full) return make_error(v1::ERROR_CODE_BAD_RULES, full.error().message);
  if (first_to > longest_series) {
    return make_error(v1::ERROR_CODE_BAD_RULES,
                      "first_to must be from 1 to " + std::to_string(longest_series));
  }
  return MatchRequest{*full, first_to};
}

Plan MatchRequest::plan_for(BySeat<Entrant> seats) const {
  Plan plan{std::move(seats), rules};
  if (first_to > 0) plan.series.emplace().set_first_to(first_to);
  return plan;
}

}  // namespace tilebout::server
