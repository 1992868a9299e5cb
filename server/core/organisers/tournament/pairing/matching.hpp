#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

// This header is also compiled as C++17.
namespace tilebout::server::pairing {

struct Edge {
  std::size_t low = 0;
  std::size_t high = 0;
  std::int64_t cost = 0;
};

using Matching = std::vector<Edge>;

// The cheapest set of edges that touches each vertex once, in the order of `edges`, if there is
// one. A vertex that no edge touches counts towards `vertices`, whatever numbers the others have.
[[nodiscard]] std::optional<Matching> cheapest_perfect_matching(std::size_t vertices,
                                                                const std::vector<Edge>& edges);

}  // namespace tilebout::server::pairing
