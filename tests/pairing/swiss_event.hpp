#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "engine/dice.hpp"
#include "server/core/organisers/tournament/pairing/swiss.hpp"

namespace tilebout::server::pairing {

inline void PrintTo(const Pair& pair, std::ostream* out) {
  *out << pair.first << " v " << (pair.second ? std::to_string(*pair.second) : "nobody");
}

[[nodiscard]] inline bool has_met(const SwissEntrant& entrant, Number other) {
  return std::ranges::count(entrant.met, other) > 0;
}

// A Swiss with random results, which checks that each round has everybody once, and no repeat.
class SwissEvent {
 public:
  SwissEvent(Number size, std::uint64_t seed) : dice_(seed) {
    for (Number number = 0; number < size; ++number) entrants.push_back({.number = number});
  }

  [[nodiscard]] std::vector<SwissEntrant> standings() const {
    std::vector<SwissEntrant> field = entrants;
    std::erase_if(field, [&](const SwissEntrant& one) { return away.contains(one.number); });
    std::ranges::stable_sort(field, std::greater{}, &SwissEntrant::half_points);
    return field;
  }

  // Returns how many could be paired.
  int play_rounds(int rounds, int rounds_left) {
    for (int played = 0; played < rounds; ++played) {
      const auto pairs = swiss_round(standings(), rounds_left - played);
      if (!pairs) return played;
      play(*pairs);
    }
    return rounds;
  }

  void play(const std::vector<Pair>& pairs) {
    std::set<Number> seen = away;
    for (const Pair& pair : pairs) {
      EXPECT_TRUE(seen.insert(pair.first).second);
      if (pair.second) {
        EXPECT_TRUE(seen.insert(*pair.second).second);
        play(entrants[pair.first], entrants[*pair.second]);
      } else {
        EXPECT_EQ(pair, pairs.back());
        ++entrants[pair.first].byes;
        entrants[pair.first].half_points += 2;
      }
    }
    EXPECT_EQ(seen.size(), entrants.size());
  }

  void play(SwissEntrant& first, SwissEntrant& second) {
    EXPECT_FALSE(has_met(first, second.number));
    const auto half_points = static_cast<int>(below(8) == 0 ? 1 : 2 * below(2));
    first.half_points += half_points;
    second.half_points += 2 - half_points;
    first.met.push_back(second.number);
    second.met.push_back(first.number);
    ++first.seat_balance;
    --second.seat_balance;
    first.last_seat = Seat::first;
    second.last_seat = Seat::second;
  }

  Number below(std::size_t bound) { return static_cast<Number>(dice_.roll() % bound); }

  std::vector<SwissEntrant> entrants;  // By number.
  std::set<Number> away;

 private:
  Dice dice_;
};

}  // namespace tilebout::server::pairing
