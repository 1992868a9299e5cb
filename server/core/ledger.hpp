#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "server/core/store.hpp"

// What it means to open, finish and recover a match, on any Store. Each runs in a transaction.
// Ratings are read and written there too, so each starts where the last one ended.
namespace tilebout::server::ledger {

// In any 24 hours, over all modes. Further matches between the two are played unrated.
inline constexpr int most_rated_matches_of_a_pair = 50;

// Fills in the time and the players' ratings, and has the last word on whether it is rated.
[[nodiscard]] StoredMatch open_match(Store& store, stored::Opening opening, WallTime now);

struct Settlement {
  v1::Result result;
  BySeat<std::optional<Rating>> ratings;  // The new ones.
};

// Stores the result with both new ratings. A second call changes nothing.
[[nodiscard]] Settlement finish_match(Store& store, StoredMatch match, WallTime now);

using JournalReader = std::function<void(const Store::JournalVisitor&)>;

// Adds to each log what the journal has beyond it.
void complete_logs(std::vector<StoredMatch>& matches, const JournalReader& read_journal);

// Every unfinished match, with all of its log.
[[nodiscard]] std::vector<StoredMatch> recover_matches(Store& store);

}  // namespace tilebout::server::ledger
