#pragma once

#include <span>

#include "engine/review/review.hpp"

// What a move lost, and what a seat's moves come to. Not public.
namespace tilebout::review {

// The least losses that earn each grade, in the game's unit.
struct Thresholds {
  float mistake = 0;
  float blunder = 0;
};

[[nodiscard]] Thresholds thresholds_of(const bots::Game& game);

// All but the luck and the turning point. `played` must change the board.
[[nodiscard]] ReviewedMove graded_move(const bots::Game& game, const Position& before, Seat seat,
                                       Direction played);

// 100 for always the best move, and 0 for always the worst where that matters.
[[nodiscard]] double accuracy_of(std::span<const ReviewedMove> moves, Thresholds thresholds);

inline constexpr std::size_t most_turning_points = 3;  // For each seat.

void mark_turning_points(std::span<ReviewedMove> moves);

}  // namespace tilebout::review
