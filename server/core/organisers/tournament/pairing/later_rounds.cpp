#include "server/core/organisers/tournament/pairing/later_rounds.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "engine/check.hpp"

namespace tilebout::server::pairing {
namespace {

// A search that fails takes a few milliseconds.
constexpr int most_search_steps = 30'000;

constexpr std::uint64_t bit(std::size_t vertex) { return std::uint64_t{1} << vertex; }

}  // namespace

struct LaterRounds::Search {
  int steps_left = most_search_steps;
  std::vector<std::pair<std::size_t, std::size_t>> chosen;
};

LaterRounds::LaterRounds(const SwissField& field, Byes byes)
    : place_of_(field.size()),
      vertex_of_(field.size()),
      bye_{field.size()},
      vertices_{field.size() + field.size() % 2},
      byes_{byes} {
  TILEBOUT_CHECK(field.size() <= most_entrants);
  std::iota(place_of_.begin(), place_of_.end(), std::size_t{0});
  std::ranges::sort(place_of_, {}, [&](std::size_t place) { return field[place].number; });

  for (std::size_t one = 0; one < field.size(); ++one) {
    vertex_of_[place_of_[one]] = one;
    for (std::size_t other = 0; other < one; ++other) {
      if (!field.have_met(place_of_[one], place_of_[other])) flip(one, other);
    }
  }
  if (field.size() % 2 == 0) return;

  const std::vector<std::size_t> order = field.bye_order();
  for (const std::size_t place : order) {
    if (byes == Byes::once_each && field[place].byes > field[order.front()].byes) break;
    may_meet_[bye_] |= bit(vertex_of_[place]);
    may_meet_[vertex_of_[place]] |= bit(bye_);
  }
}

// A graph has a perfect matching if each vertex is joined to half of them (Dirac's theorem).
bool LaterRounds::cannot_run_out(int rounds) const {
  return std::ranges::all_of(std::span{may_meet_}.first(vertices_), [&](Vertices others) {
    return std::popcount(others) - (rounds - 1) >= static_cast<int>(vertices_ / 2);
  });
}

LaterRounds LaterRounds::after(const SwissRound& round) const {
  LaterRounds later = *this;
  for (const Edge& pair : round.pairs) later.flip(vertex_of_[pair.low], vertex_of_[pair.high]);
  if (round.bye && (may_meet_[bye_] & bit(vertex_of_[*round.bye])) != 0) {
    later.flip(vertex_of_[*round.bye], bye_);
  }
  return later;
}

std::optional<std::vector<SwissRound>> LaterRounds::find(int rounds) const {
  Search search;
  if (!LaterRounds{*this}.begin_round(search, rounds)) return std::nullopt;

  std::vector<SwissRound> found(rounds);
  for (std::size_t index = 0; index < search.chosen.size(); ++index) {
    SwissRound& round = found[index / (vertices_ / 2)];
    const auto [low, high] = std::minmax(search.chosen[index].first, search.chosen[index].second);
    if (high == bye_) {
      round.bye = place_of_[low];
    } else {
      const auto [better, worse] = std::minmax(place_of_[low], place_of_[high]);
      round.pairs.push_back({better, worse});
    }
  }
  return found;
}

// Takes the edge away, or puts it back. A bye that anybody may have is never used up.
void LaterRounds::flip(std::size_t one, std::size_t other) {
  if (byes_ == Byes::to_anybody && std::max(one, other) == bye_) return;
  may_meet_[one] ^= bit(other);
  may_meet_[other] ^= bit(one);
}

bool LaterRounds::has_enough_edges(int rounds) const {
  const bool repeats_byes = byes_ == Byes::to_anybody && vertices_ > bye_;
  const Vertices counted = repeats_byes ? ~bit(bye_) : ~Vertices{0};
  int missing = 0;
  for (std::size_t vertex = 0; vertex < (repeats_byes ? bye_ : vertices_); ++vertex) {
    missing += std::max(0, rounds - std::popcount(may_meet_[vertex] & counted));
  }
  return missing <= (repeats_byes ? rounds : 0);
}

std::size_t LaterRounds::with_fewest_choices(Vertices unpaired) const {
  std::pair<int, std::size_t> fewest{most_entrants, 0};
  for (Vertices rest = unpaired; rest != 0; rest &= rest - 1) {
    const auto vertex = static_cast<std::size_t>(std::countr_zero(rest));
    fewest = std::min(fewest, {std::popcount(may_meet_[vertex] & unpaired), vertex});
  }
  return fewest.second;
}

bool LaterRounds::begin_round(Search& search, int rounds) {
  if (rounds == 0) return true;
  return has_enough_edges(rounds) && complete_round(search, rounds, bit(vertices_) - 1);
}

bool LaterRounds::complete_round(Search& search, int rounds, Vertices unpaired) {
  if (unpaired == 0) return begin_round(search, rounds - 1);

  const std::size_t one = with_fewest_choices(unpaired);
  // Always trying the lowest first tends to split the field into odd groups, which cannot be
  // paired.
  const auto start = static_cast<int>((unpaired * 0x9E3779B97F4A7C15 >> 40U) + rounds) %
                     static_cast<int>(vertices_);
  for (Vertices rest = std::rotr(may_meet_[one] & unpaired, start); rest != 0; rest &= rest - 1) {
    if (--search.steps_left < 0) return false;
    const auto other = static_cast<std::size_t>((std::countr_zero(rest) + start) % 64);
    flip(one, other);
    search.chosen.emplace_back(one, other);
    if (complete_round(search, rounds, unpaired & ~bit(one) & ~bit(other))) return true;
    search.chosen.pop_back();
    flip(one, other);
  }
  return false;
}

}  // namespace tilebout::server::pairing
