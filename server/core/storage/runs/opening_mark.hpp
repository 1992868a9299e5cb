#pragma once

#include <cstdint>

#include "engine/recording.hpp"

// How a file is recognised as a copy of a run that is still being played, from an index and without
// that run's seed. An answer that used the seed would give its next spawn away.
namespace tilebout::server {

// A game's opening is over once its tiles add up to this, which takes about 20 moves.
inline constexpr std::int64_t sum_after_the_opening = 48;

[[nodiscard]] std::int64_t tile_sum(const Board& board);

// A digest of the opening's boards, which is the same if they are all mirrored or turned. Chance
// gives no two games the same. While the opening is not over it is a digest of the first board
// alone, which many games share.
[[nodiscard]] std::int64_t opening_mark(const Recording& game);

}  // namespace tilebout::server
