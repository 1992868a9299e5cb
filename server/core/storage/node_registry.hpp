#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "server/core/storage/store.hpp"

namespace tilebout::server {

// One life of one node. A later one has a higher id, and none is 0.
using NodeId = std::uint64_t;

// Who is in the cluster.
struct Membership {
  std::uint64_t version = 0;              // Rises whenever a node joins or goes.
  std::map<NodeId, std::uint64_t> beats;  // How often each has renewed its lease.
};

struct OwnedMatch {
  StoredMatch match;
  NodeId owner = 0;  // 0 if it has none.
};

// The part of a shared database that says which nodes there are and which owns which match. It
// belongs to one node's Store, and is used inside that store's transactions.
//
// A node's entry is its lease on all its matches. Without one, each of its commits fails.
class NodeRegistry {
 public:
  virtual ~NodeRegistry() = default;

  [[nodiscard]] virtual NodeId self() const = 0;

  virtual void renew_lease() = 0;
  virtual Membership membership() = 0;

  // Removes a node, unless it has renewed its lease since `beat`. That waits for, or undoes, any
  // commit that it has under way. Its matches are left with whole logs and no owner.
  //
  // Long logs take several calls, so that no commit is long. After the first the node can store
  // nothing, and after the last it is off the roll.
  virtual void evict(NodeId node, std::optional<std::uint64_t> beat) = 0;

  // Makes a live match this node's, unless it has an owner. Nothing if it is missing.
  virtual std::optional<OwnedMatch> claim(std::string_view id) = 0;

  // Of all nodes, oldest first.
  virtual std::vector<OwnedMatch> all_live_matches() = 0;
};

}  // namespace tilebout::server
