#include "server/store/sql_rows.hpp"

#include <cmath>

#include "proto/text.hpp"

namespace tilebout::server::sql {

StoredMatch match_in(const Rows& rows) {
  StoredMatch match{.number = rows.integer(0)};
  const std::string id = wire::printable(rows.bytes(1));
  auto opening = message_in<stored::Opening>(rows, 2);
  if (opening && opening->info().id() == id) {
    match.opening = std::move(*opening);
  } else {
    match.opening.mutable_info()->set_id(id);
  }
  if (!rows.is_null(3)) match.result = message_in<v1::Result>(rows, 3).value_or(v1::Result{});
  return match;
}

std::vector<StoredMatch> all_matches_in(Rows& rows) {
  std::vector<StoredMatch> matches;
  while (rows.next()) matches.push_back(match_in(rows));
  return matches;
}

std::vector<StoredEvent> events_in(Rows& rows) {
  std::vector<StoredEvent> events;
  while (rows.next()) {
    const std::string id = wire::printable(rows.bytes(4));
    if (events.empty() || events.back().id != id) {
      events.push_back({id, std::string{rows.bytes(5)}, std::string{rows.bytes(6)}});
    }
    events.back().matches[static_cast<std::uint32_t>(rows.integer(7))] = match_in(rows);
  }
  return events;
}

// A rating that is no number would spread to each opponent, so it counts as a newcomer's.
Rating rating_in(const Rows& rows, int first) {
  const glicko::Skill skill{rows.real(first), rows.real(first + 1), rows.real(first + 2)};
  constexpr double far_beyond_any = 50'000;
  const bool sound = std::abs(skill.value) < far_beyond_any && skill.deviation > 0 &&
                     skill.deviation < far_beyond_any && skill.volatility > 0 &&
                     skill.volatility < far_beyond_any;
  return {.skill = sound ? skill : glicko::Skill{},
          .matches = static_cast<std::uint32_t>(rows.integer(first + 3)),
          .rated_at = WallTime{WallTime::duration{rows.integer(first + 4)}}};
}

}  // namespace tilebout::server::sql
