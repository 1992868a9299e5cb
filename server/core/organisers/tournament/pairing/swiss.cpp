#include "server/core/organisers/tournament/pairing/swiss.hpp"

#include <algorithm>

#include "server/core/organisers/tournament/pairing/later_rounds.hpp"
#include "server/core/organisers/tournament/pairing/ranked_matchings.hpp"
#include "server/core/organisers/tournament/pairing/swiss_field.hpp"

namespace tilebout::server::pairing {
namespace {

// Up to this size every pair is considered. In a larger field each entrant has more neighbours in
// the window than they can have met.
constexpr std::size_t largest_complete_field = 128;
constexpr std::size_t first_window = 24;

// How many rounds are tried, best first, before one is taken from those that the search has found.
constexpr int most_candidates = 64;

std::size_t paired_in(const SwissField& field) { return field.size() - field.size() % 2; }

std::optional<SwissRound> best_round_with(const SwissField& field, std::optional<std::size_t> bye) {
  std::size_t window = field.size() <= largest_complete_field ? field.size() : first_window;
  for (;; window *= 4) {
    auto pairs = cheapest_perfect_matching(paired_in(field), field.edges(bye, window));
    if (pairs) return SwissRound{std::move(*pairs), bye};
    if (window >= field.size()) return std::nullopt;
  }
}

std::optional<SwissRound> best_round(const SwissField& field) {
  if (field.size() % 2 == 0) return best_round_with(field, std::nullopt);
  for (const std::size_t bye : field.bye_order()) {
    if (auto round = best_round_with(field, bye)) return round;
  }
  return std::nullopt;
}

// Chooses the best round after which the most rounds can still be paired.
class Lookahead {
 public:
  // Looking ahead never gives the bye to one who has had more of them than the best round's has.
  Lookahead(const SwissField& field, const SwissRound& best) : field_{field} {
    if (!best.bye) {
      byes_.emplace_back();
      return;
    }
    for (const std::size_t place : field.bye_order()) {
      if (field[place].byes == field[*best.bye].byes) byes_.emplace_back(place);
    }
  }

  std::optional<SwissRound> choose(int rounds_left) {
    const LaterRounds fair{field_, LaterRounds::Byes::once_each};
    if (fair.cannot_run_out(rounds_left)) return std::nullopt;

    const LaterRounds any{field_, LaterRounds::Byes::to_anybody};
    for (int rounds = rounds_left; rounds > 1; --rounds) {
      if (auto round = first_of(fair, rounds)) return round;
      if (field_.size() % 2 == 0) continue;
      if (auto round = first_of(any, rounds)) return round;
    }
    return std::nullopt;
  }

 private:
  std::optional<SwissRound> first_of(const LaterRounds& later, int rounds) {
    auto found = later.find(rounds);
    if (!found) return std::nullopt;
    std::ranges::stable_sort(*found, {}, [&](const SwissRound& round) { return cost_of(round); });

    const auto leaves_the_rest = [&](const SwissRound& round) {
      return later.after(round).find(rounds - 1).has_value();
    };
    for (const std::optional<std::size_t> bye : byes_) {
      RankedMatchings candidates{paired_in(field_), field_.edges(bye, field_.size())};
      for (; candidates_left_ > 0; --candidates_left_) {
        auto pairs = candidates.next();
        if (!pairs) break;
        if (SwissRound round{std::move(*pairs), bye}; leaves_the_rest(round)) return round;
      }
      for (const SwissRound& round : *found) {
        if (round.bye == bye && leaves_the_rest(round)) return round;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::int64_t cost_of(const SwissRound& round) const {
    std::int64_t cost = 0;
    for (const Edge& pair : round.pairs) cost += field_.cost(pair.low, pair.high);
    return cost;
  }

  const SwissField& field_;
  std::vector<std::optional<std::size_t>> byes_;
  int candidates_left_ = most_candidates;
};

}  // namespace

std::optional<std::vector<Pair>> swiss_round(std::span<const SwissEntrant> best_first,
                                             int rounds_left) {
  const SwissField field{best_first};
  auto round = best_round(field);
  if (!round) return std::nullopt;

  if (rounds_left > 1 && field.size() > 2 && field.size() <= LaterRounds::most_entrants) {
    if (auto safer = Lookahead{field, *round}.choose(rounds_left)) round = std::move(safer);
  }
  return field.seated(std::move(*round));
}

}  // namespace tilebout::server::pairing
