#include <map>

#include "server/core/organisers/tournament/pairing/ranked_matchings.hpp"
#include "tests/pairing/swiss_event.hpp"

namespace tilebout::server::pairing {
namespace {

using Field = std::vector<SwissEntrant>;
using Round = std::vector<Pair>;

void add_rounds(const Field& field, std::vector<bool>& used, Round& begun,
                std::vector<Round>& all) {
  const std::size_t one = std::find(used.begin(), used.end(), false) - used.begin();
  if (one == field.size()) return all.push_back(begun);
  used[one] = true;
  if (std::count(used.begin(), used.end(), false) % 2 == 0) {
    begun.push_back({field[one].number});
    add_rounds(field, used, begun, all);
    begun.pop_back();
  }
  for (std::size_t other = one + 1; other < field.size(); ++other) {
    if (used[other] || has_met(field[one], field[other].number)) continue;
    used[other] = true;
    begun.push_back({field[one].number, field[other].number});
    add_rounds(field, used, begun, all);
    begun.pop_back();
    used[other] = false;
  }
  used[one] = false;
}

std::vector<Round> every_round(const Field& field) {
  std::vector<bool> used(field.size());
  Round begun;
  std::vector<Round> all;
  add_rounds(field, used, begun, all);
  return all;
}

std::size_t place_of(const Field& field, Number number) {
  return std::ranges::find(field, number, &SwissEntrant::number) - field.begin();
}

// The rules in their order: the bye's earlier byes, its place from the bottom, the differences in
// points, and their squares. Less is better.
std::array<int, 4> faults_of(const Field& field, const Round& round) {
  std::array<int, 4> faults{};
  for (const Pair& pair : round) {
    const std::size_t place = place_of(field, pair.first);
    if (!pair.second) {
      faults[0] = field[place].byes;
      faults[1] = static_cast<int>(field.size() - place);
      continue;
    }
    const int difference =
        field[place].half_points - field[place_of(field, *pair.second)].half_points;
    faults[2] += std::abs(difference);
    faults[3] += difference * difference;
  }
  return faults;
}

Field after(Field field, const Round& round) {
  for (const Pair& pair : round) {
    if (!pair.second) continue;
    field[place_of(field, pair.first)].met.push_back(*pair.second);
    field[place_of(field, *pair.second)].met.push_back(pair.first);
  }
  return field;
}

bool can_play(const Field& field, int rounds) {
  return rounds == 0 || std::ranges::any_of(every_round(field), [&](const Round& round) {
           return can_play(after(field, round), rounds - 1);
         });
}

TEST(SwissByBruteForce, IsTheBestRoundOrNoneExists) {
  int impossible = 0;
  for (std::uint64_t seed = 0; seed < 1'000; ++seed) {
    SwissEvent event{static_cast<Number>(3 + seed % 8), seed};
    const Number eighths = 1 + event.below(6);
    for (SwissEntrant& one : event.entrants) {
      one.byes = static_cast<int>(event.below(3));
      for (Number other = 0; other < one.number; ++other) {
        if (event.below(8) < eighths) event.play(one, event.entrants[other]);
      }
    }
    const Field field = event.standings();
    std::set<std::array<int, 4>> possible;
    for (const Round& round : every_round(field)) possible.insert(faults_of(field, round));

    const auto chosen = swiss_round(field, 1);
    ASSERT_EQ(chosen.has_value(), !possible.empty()) << "seed " << seed;
    if (!chosen) {
      ++impossible;
      continue;
    }
    ASSERT_EQ(faults_of(field, *chosen), *possible.begin()) << "seed " << seed;
    event.play(*chosen);
  }
  EXPECT_GT(impossible, 50);
}

TEST(SwissByBruteForce, RepeatsAsFewSeatsInRoundTwoAsThePointsAllow) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    SwissEvent event{static_cast<Number>(4 + seed % 3 * 2), seed};
    event.play_rounds(1, 2);
    const Field field = event.standings();
    const auto last_seat = [&](Number number) { return event.entrants[number].last_seat; };

    std::set<std::pair<std::array<int, 4>, std::ptrdiff_t>> possible;
    for (const Round& round : every_round(field)) {
      possible.emplace(faults_of(field, round), std::ranges::count_if(round, [&](const Pair& pair) {
                         return last_seat(pair.first) == last_seat(*pair.second);
                       }));
    }
    int repeats = 0;
    for (const Round chosen = swiss_round(field, 1).value(); const Pair& pair : chosen) {
      repeats += static_cast<int>(last_seat(pair.first) == Seat::first);
      repeats += static_cast<int>(last_seat(*pair.second) == Seat::second);
    }
    ASSERT_EQ(repeats, possible.begin()->second) << "seed " << seed;
  }
}

TEST(SwissByBruteForce, IsTheBestRoundThatLeavesTheLaterOnesPossible) {
  int passed_over = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const auto size = static_cast<Number>(6 + seed % 2 * 2);
    SwissEvent event{size, seed};
    event.play_rounds(2, static_cast<int>(size) - 1);
    for (int left = static_cast<int>(size) - 3; left > 0; --left) {
      const Field field = event.standings();
      std::multimap<std::array<int, 4>, Round> best_first;
      for (const Round& round : every_round(field))
        best_first.emplace(faults_of(field, round), round);
      const auto best = std::ranges::find_if(best_first, [&](const auto& entry) {
        return can_play(after(field, entry.second), left - 1);
      });
      ASSERT_NE(best, best_first.end()) << "seed " << seed;
      passed_over += static_cast<int>(best->first != best_first.begin()->first);

      const Round chosen = swiss_round(field, left).value();
      ASSERT_EQ(faults_of(field, chosen), best->first) << "seed " << seed;
      event.play(chosen);
    }
  }
  EXPECT_GT(passed_over, 0) << "looking ahead made no difference to any of these";
}

TEST(SwissByBruteForce, PlaysAsManyRoundsAsRemainPossibleAfterWithdrawalsAndLateEntries) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SwissEvent event{8, seed};
    if (seed % 2 == 0) event.away = {7};
    const auto played = static_cast<int>(2 + seed % 3);
    ASSERT_EQ(event.play_rounds(played, 7), played);

    event.away = {event.below(7), event.below(7)};
    const int left = 7 - played;
    int possible = 0;
    while (possible < left && can_play(event.standings(), possible + 1)) ++possible;
    ASSERT_EQ(event.play_rounds(left, left), possible) << "seed " << seed;
  }
}

TEST(RankedMatchings, GivesEachPerfectMatchingOnceAndTheCheapestFirst) {
  Dice dice{1};
  std::vector<Edge> edges;
  for (std::size_t high = 0; high < 8; ++high) {
    for (std::size_t low = 0; low < high; ++low) {
      edges.push_back({low, high, static_cast<std::int64_t>(dice.roll() % 20)});
    }
  }
  std::vector<std::int64_t> costs;
  std::set<std::set<std::pair<std::size_t, std::size_t>>> distinct;
  for (RankedMatchings ranked{8, edges}; const auto matching = ranked.next();) {
    std::set<std::pair<std::size_t, std::size_t>> pairs;
    std::int64_t& cost = costs.emplace_back();
    for (const Edge& edge : *matching) {
      pairs.emplace(edge.low, edge.high);
      cost += edge.cost;
    }
    distinct.insert(pairs);
  }
  EXPECT_EQ(costs.size(), 7 * 5 * 3);
  EXPECT_EQ(distinct.size(), costs.size());
  EXPECT_TRUE(std::ranges::is_sorted(costs));
}

}  // namespace
}  // namespace tilebout::server::pairing
