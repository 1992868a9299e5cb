#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/core/storage/review_store.hpp"
#include "tilebout/v1/review.pb.h"

// What it means to claim, store and read a review. A review is stored in parts, each in a commit of
// its own, so that no move waits for a large write. They begin with a digest of the whole: a review
// that has lost a part, or was cut short by a crash, is not known and is computed again.
namespace tilebout::server::reviews {

inline constexpr std::size_t part_bytes = 16 << 10;
inline constexpr int parts_kept = 16'384;

// A claim lapses this long after its holder last renewed it.
inline constexpr std::chrono::seconds claim_time{5};

[[nodiscard]] std::vector<std::string> parts_of(const v1::Review& review);
[[nodiscard]] std::optional<v1::Review> saved_review(ReviewReader& reader, std::string_view key);

// Gives the claim that stands afterwards, or nothing if the review has been stored meanwhile.
[[nodiscard]] std::optional<ReviewClaim> try_to_claim(ReviewStore& store, std::string_view key,
                                                      const ReviewClaim& wanted, WallTime now);

}  // namespace tilebout::server::reviews
