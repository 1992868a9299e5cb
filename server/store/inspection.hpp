#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/store/sql.hpp"

namespace tilebout::server::sql {

// Reads every game and tournament, a few at a time, and finds those that were set aside or that are
// damaged. It only reads, and may run beside a server and beside `prune`.
struct Inspection {
  struct Counts {
    std::int64_t matches = 0;
    std::int64_t live_matches = 0;
    std::int64_t packed_matches = 0;
    std::int64_t runs = 0;
    std::int64_t tournaments = 0;
  };

  // The store does not know the rules of tournaments.
  std::function<std::optional<std::string>(const StoredTournament&)> damage_in_tournament;

  // Gets a line for each, as in "match 00ff (number 2) was set aside".
  std::function<void(const std::string&)> report;

  [[nodiscard]] Counts of(Connection& db, std::int64_t schema_version) const;
};

}  // namespace tilebout::server::sql
