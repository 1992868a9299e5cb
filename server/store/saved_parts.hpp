#pragma once

#include <cstdint>
#include <limits>

#include "server/store/sql.hpp"

// Saved parts (see server/core/storage/journal.hpp) are rows of the table `journal` too, with ids
// below zero that sort by match and then by offset. A node of release 1 reads that table in the
// order of its ids when it evicts another, and so recovers whole logs without knowing of saved
// parts.
namespace tilebout::server::sql {

// Neither database stores a log of 2 GiB. That leaves room for four billion matches.
inline constexpr std::int64_t ids_for_a_match = std::int64_t{1} << 31;
inline constexpr std::int64_t first_parts_id = std::numeric_limits<std::int64_t>::min();

[[nodiscard]] constexpr std::int64_t first_parts_id_of(MatchNumber match) {
  return first_parts_id + match * ids_for_a_match;
}

[[nodiscard]] constexpr std::int64_t last_parts_id_of(MatchNumber match) {
  return first_parts_id_of(match + 1) - 1;
}

[[nodiscard]] constexpr MatchNumber match_with_parts_id(std::int64_t id) {
  return (id - first_parts_id) / ids_for_a_match;
}

// By the last of them. So a row that has this id already reaches as far, and may be left as it is.
[[nodiscard]] inline std::int64_t id_of(MatchNumber match, const stored::Batch& parts) {
  return first_parts_id_of(match) +
         static_cast<std::int64_t>(parts.parts().rbegin()->offset() % ids_for_a_match);
}

// The parts are read first, since an eviction may move them into the match's row meanwhile.
[[nodiscard]] journal::Log saved_log_in(Connection& db, MatchNumber match);

void drop_saved_parts(Connection& db, MatchNumber match);

}  // namespace tilebout::server::sql
