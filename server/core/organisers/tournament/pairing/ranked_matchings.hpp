#pragma once

#include <map>

#include "server/core/organisers/tournament/pairing/matching.hpp"

namespace tilebout::server::pairing {

// The perfect matchings of a graph, cheapest first, by Murty's method. The first takes one run of
// the matching algorithm, and each later one takes a run for every two vertices.
class RankedMatchings {
 public:
  RankedMatchings(std::size_t vertices, std::vector<Edge> edges);

  [[nodiscard]] std::optional<Matching> next();

 private:
  // The matchings that have all of `fixed`, and take their other edges from `open`.
  struct Subset {
    Matching fixed;
    std::vector<Edge> open;
    Matching cheapest_rest;
  };

  void add(Matching fixed, std::vector<Edge> open);
  void add_all_but_the_cheapest(Subset subset);

  std::size_t vertices_;
  std::multimap<std::int64_t, Subset> by_cost_;
  std::optional<Subset> given_;
};

}  // namespace tilebout::server::pairing
