#include "server/core/organisers/tournament/pairing/ranked_matchings.hpp"

#include <utility>

namespace tilebout::server::pairing {

RankedMatchings::RankedMatchings(std::size_t vertices, std::vector<Edge> edges)
    : vertices_{vertices} {
  add({}, std::move(edges));
}

std::optional<Matching> RankedMatchings::next() {
  if (given_) add_all_but_the_cheapest(*std::exchange(given_, std::nullopt));
  if (by_cost_.empty()) return std::nullopt;

  given_ = std::move(by_cost_.extract(by_cost_.begin()).mapped());
  Matching matching = given_->fixed;
  matching.insert(matching.end(), given_->cheapest_rest.begin(), given_->cheapest_rest.end());
  return matching;
}

void RankedMatchings::add(Matching fixed, std::vector<Edge> open) {
  auto rest = cheapest_perfect_matching(vertices_ - 2 * fixed.size(), open);
  if (!rest) return;

  std::int64_t cost = 0;
  for (const Edge& edge : fixed) cost += edge.cost;
  for (const Edge& edge : *rest) cost += edge.cost;
  by_cost_.emplace(cost, Subset{std::move(fixed), std::move(open), std::move(*rest)});
}

// Every other matching has a first edge of the cheapest one that it lacks.
void RankedMatchings::add_all_but_the_cheapest(Subset subset) {
  for (const Edge& lacked : subset.cheapest_rest) {
    const auto is_an_end = [&](std::size_t vertex) {
      return vertex == lacked.low || vertex == lacked.high;
    };
    std::erase_if(subset.open,
                  [&](const Edge& edge) { return is_an_end(edge.low) && is_an_end(edge.high); });
    add(subset.fixed, subset.open);

    subset.fixed.push_back(lacked);
    std::erase_if(subset.open,
                  [&](const Edge& edge) { return is_an_end(edge.low) || is_an_end(edge.high); });
  }
}

}  // namespace tilebout::server::pairing
