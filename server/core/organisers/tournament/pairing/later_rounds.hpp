#pragma once

#include <array>
#include <cstdint>

#include "server/core/organisers/tournament/pairing/swiss_field.hpp"

namespace tilebout::server::pairing {

// Who may still meet in a small Swiss, and a bounded search for several rounds that repeat no pair.
//
// The search sees only who has met, who has had byes, and the order of the entrants' numbers. It
// does not see the standings. So what `after(round).find(n)` finds now, `find(n)` finds again once
// that round has been played. And if `find(n)` succeeds, so does `after(its first round).find(n -
// 1)`, which was a part of it. By induction, a field that stays the same gets every round that was
// found at its start.
class LaterRounds {
 public:
  static constexpr std::size_t most_entrants = 62;

  enum class Byes : std::uint8_t {
    once_each,  // Only to those who have had the fewest.
    to_anybody
  };

  LaterRounds(const SwissField& field, Byes byes);

  // Whether so few have met that any choice of rounds leaves the next one possible.
  [[nodiscard]] bool cannot_run_out(int rounds) const;

  [[nodiscard]] LaterRounds after(const SwissRound& round) const;

  // Rounds that can be played in any order. Nothing means that none were found within the bound.
  [[nodiscard]] std::optional<std::vector<SwissRound>> find(int rounds) const;

 private:
  using Vertices = std::uint64_t;  // One bit each.
  struct Search;

  void flip(std::size_t one, std::size_t other);
  [[nodiscard]] bool has_enough_edges(int rounds) const;
  [[nodiscard]] std::size_t with_fewest_choices(Vertices unpaired) const;
  [[nodiscard]] bool begin_round(Search& search, int rounds);
  [[nodiscard]] bool complete_round(Search& search, int rounds, Vertices unpaired);

  // The vertices are the entrants in the order of their numbers, and then, in an odd field, the
  // bye.
  std::vector<std::size_t> place_of_;
  std::vector<std::size_t> vertex_of_;
  std::size_t bye_;
  std::size_t vertices_;
  Byes byes_;
  std::array<Vertices, most_entrants> may_meet_{};
};

}  // namespace tilebout::server::pairing
