#pragma once

#include "server/core/organisers/tournament/pairing/matching.hpp"
#include "server/core/organisers/tournament/pairing/swiss.hpp"

namespace tilebout::server::pairing {

// A round by places in the standings, before seats are given.
struct SwissRound {
  Matching pairs;
  std::optional<std::size_t> bye;
};

// The entrants of one Swiss round by their places, and what each pair of them would cost.
class SwissField {
 public:
  // The entrants must outlive it.
  explicit SwissField(std::span<const SwissEntrant> best_first);

  [[nodiscard]] std::size_t size() const { return entrants_.size(); }
  [[nodiscard]] const SwissEntrant& operator[](std::size_t place) const { return entrants_[place]; }
  [[nodiscard]] bool have_met(std::size_t one, std::size_t other) const;

  // Those with the fewest byes first, and among them the lowest first.
  [[nodiscard]] std::vector<std::size_t> bye_order() const;

  // Sums of these order rounds by the differences in points, then by their squares, then by seats
  // out of turn, and last by how far they are from top half against bottom half in each score
  // group.
  [[nodiscard]] std::int64_t cost(std::size_t low, std::size_t high) const;

  // The pairs that have not met and are at most `window` places from each other, or from being
  // opposite each other in their score group.
  [[nodiscard]] std::vector<Edge> edges(std::optional<std::size_t> bye, std::size_t window) const;

  [[nodiscard]] std::vector<Pair> seated(SwissRound round) const;

 private:
  std::span<const SwissEntrant> entrants_;
  std::vector<bool> met_;                // A square table.
  std::vector<std::size_t> half_group_;  // Half the number who have the same points.
};

}  // namespace tilebout::server::pairing
