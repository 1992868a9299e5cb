#pragma once

#include <string>

#include "engine/review/review.hpp"

// A review in a sentence or two, which address the player as "you". Not public.
namespace tilebout::review {

// `start_value` is what the game was worth before its first move.
[[nodiscard]] std::string solo_verdict(const SeatReview& own, float start_value);

// `end` must have its outcome.
[[nodiscard]] std::string match_verdict(const SeatReview& own, const SeatReview& theirs,
                                        const Position& end, Seat seat);

}  // namespace tilebout::review
