#include "server/core/organisers/tournament/pairing/swiss_field.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <unordered_map>

namespace tilebout::server::pairing {
namespace {

// With these bounds, the costs of 500 pairs fit in 63 bits, also when LEMON multiplies them by
// four.
constexpr std::int64_t most_difference = 40;  // In half points: 20 rounds.
constexpr std::int64_t most_seat_cost = 7;
constexpr std::int64_t most_place_cost = 31;

// Above 0 for one whose turn it is to have seat 0. The balance counts for more than the last seat.
int claim_to_first_seat(const SwissEntrant& entrant) {
  const int turn = !entrant.last_seat ? 0 : *entrant.last_seat == Seat::second ? 1 : -1;
  return turn - 2 * entrant.seat_balance;
}

// The claim that has to be refused, if both claim the same seat.
std::int64_t seat_cost(const SwissEntrant& one, const SwissEntrant& other) {
  const std::int64_t ones = claim_to_first_seat(one);
  const std::int64_t others = claim_to_first_seat(other);
  return ones * others > 0 ? std::min({std::abs(ones), std::abs(others), most_seat_cost}) : 0;
}

}  // namespace

SwissField::SwissField(std::span<const SwissEntrant> best_first)
    : entrants_{best_first}, met_(size() * size()) {
  std::unordered_map<Number, std::size_t> places;
  std::map<int, std::size_t> group_sizes;
  for (std::size_t place = 0; place < size(); ++place) {
    places.emplace(entrants_[place].number, place);
    ++group_sizes[entrants_[place].half_points];
  }
  for (std::size_t place = 0; place < size(); ++place) {
    half_group_.push_back(group_sizes[entrants_[place].half_points] / 2);
    for (const Number opponent : entrants_[place].met) {
      const auto found = places.find(opponent);
      if (found == places.end()) continue;
      met_[place * size() + found->second] = true;
      met_[found->second * size() + place] = true;
    }
  }
}

bool SwissField::have_met(std::size_t one, std::size_t other) const {
  return met_[one * size() + other];
}

std::vector<std::size_t> SwissField::bye_order() const {
  std::vector<std::size_t> places(size());
  std::iota(places.rbegin(), places.rend(), std::size_t{0});
  std::ranges::stable_sort(places, {}, [&](std::size_t place) { return entrants_[place].byes; });
  return places;
}

std::int64_t SwissField::cost(std::size_t low, std::size_t high) const {
  const std::int64_t difference = std::min<std::int64_t>(
      std::abs(entrants_[low].half_points - entrants_[high].half_points), most_difference);
  const auto best_distance = static_cast<std::int64_t>(difference == 0 ? half_group_[low] : 1);
  const std::int64_t place_cost = std::abs(static_cast<std::int64_t>(high - low) - best_distance);

  // One unit of each part outweighs all that the later parts can add up to in a round.
  std::int64_t total = difference;
  const auto then = [&](std::int64_t part, std::int64_t most) {
    total = total * (static_cast<std::int64_t>(size() / 2) * most + 1) + std::min(part, most);
  };
  then(difference * difference, most_difference * most_difference);
  then(seat_cost(entrants_[low], entrants_[high]), most_seat_cost);
  then(place_cost, most_place_cost);
  return total;
}

std::vector<Edge> SwissField::edges(std::optional<std::size_t> bye, std::size_t window) const {
  std::vector<Edge> found;
  for (std::size_t low = 0; low < size(); ++low) {
    if (low == bye) continue;
    const std::size_t opposite = low + half_group_[low];
    for (std::size_t high = low + 1; high < std::min(size(), opposite + window + 1); ++high) {
      const bool is_near = high <= low + window || high + window >= opposite;
      if (is_near && high != bye && !have_met(low, high))
        found.push_back({low, high, cost(low, high)});
    }
  }
  return found;
}

std::vector<Pair> SwissField::seated(SwissRound round) const {
  std::ranges::sort(round.pairs, {}, &Edge::low);
  std::vector<Pair> pairs;
  for (const Edge& edge : round.pairs) {
    const SwissEntrant& better = entrants_[edge.low];
    const SwissEntrant& worse = entrants_[edge.high];
    // Of two equal claims the better entrant's is met. With none, the seats alternate down the
    // list.
    const int claim = claim_to_first_seat(better);
    const int lead = claim - claim_to_first_seat(worse);
    const bool better_is_first = lead != 0    ? lead > 0
                                 : claim != 0 ? claim > 0
                                              : pairs.size() % 2 == 0;
    pairs.push_back(better_is_first ? Pair{better.number, worse.number}
                                    : Pair{worse.number, better.number});
  }
  if (round.bye) pairs.push_back({entrants_[*round.bye].number, std::nullopt});
  return pairs;
}

}  // namespace tilebout::server::pairing
