#include "server/store/sql_rows.hpp"

namespace tilebout::server::sql {

StoredMatch match_in(const Rows& rows) {
  StoredMatch match{.number = rows.integer(0),
                    .opening = message_in<stored::Opening>(rows, 1),
                    .log = std::string{rows.bytes(3)}};
  if (!rows.is_null(2)) match.result = message_in<v1::Result>(rows, 2);
  return match;
}

std::vector<StoredMatch> all_matches_in(Rows& rows) {
  std::vector<StoredMatch> matches;
  while (rows.next()) matches.push_back(match_in(rows));
  return matches;
}

Rating rating_in(const Rows& rows, int first) {
  return {.skill = {rows.real(first), rows.real(first + 1), rows.real(first + 2)},
          .matches = static_cast<std::uint32_t>(rows.integer(first + 3)),
          .rated_at = WallTime{WallTime::duration{rows.integer(first + 4)}}};
}

}  // namespace tilebout::server::sql
