#include "server/core/organisers/tournament/pairing/matching.hpp"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

namespace tilebout::server::pairing {

std::optional<Matching> cheapest_perfect_matching(std::size_t vertices,
                                                  const std::vector<Edge>& edges) {
  using Graph = lemon::SmartGraph;
  using Weights = Graph::EdgeMap<std::int64_t>;

  Graph graph;
  std::vector<Graph::Node> nodes;
  const auto node_of = [&](std::size_t vertex) {
    if (vertex >= nodes.size()) nodes.resize(vertex + 1, lemon::INVALID);
    if (nodes[vertex] == lemon::INVALID) nodes[vertex] = graph.addNode();
    return nodes[vertex];
  };
  for (const Edge& edge : edges) {
    const Graph::Node low = node_of(edge.low);
    graph.addEdge(low, node_of(edge.high));
  }
  if (static_cast<std::size_t>(graph.nodeNum()) != vertices) return std::nullopt;
  if (vertices == 0) return Matching{};

  const auto edge_at = [](std::size_t index) { return Graph::edgeFromId(static_cast<int>(index)); };
  Weights weights{graph};
  for (std::size_t index = 0; index < edges.size(); ++index) {
    weights[edge_at(index)] = -edges[index].cost;
  }
  lemon::MaxWeightedPerfectMatching<Graph, Weights> heaviest{graph, weights};
  if (!heaviest.run()) return std::nullopt;

  Matching matching;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    if (heaviest.matching(edge_at(index))) matching.push_back(edges[index]);
  }
  return matching;
}

}  // namespace tilebout::server::pairing
