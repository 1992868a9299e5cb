#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/cluster/node_context.hpp"

namespace tilebout::server::cluster {

// The lobby's list of which node has which match.
//
// Invariants, and why they hold:
//   - A match has at most one room that can store moves. This list only proposes an owner: a node
//     owns a match once its claim is committed, and it reports another owner if it finds one.
//   - Every live match gets a room. It is assigned again whenever its node goes.
//   - Every node with a viewer learns where the room is and how the match ends, even a match that
//     ended while the lobby was moving.
class Placements {
 public:
  explicit Placements(NodeContext& node) : node_(node) {}

  // For a match that the lobby counts as live. `near` are the nodes that it would best be on.
  void place(const std::string& id, bool resumed, const std::vector<NodeId>& near);
  void note_absent(const std::string& id, Seat seat);
  void call_off(const std::string& id);
  void withdraw(const std::string& id, to_room::Withdraw order);
  void rename(const std::string& id, const to_room::Rename& order);

  // The node is told where the match is, whenever that changes, and how it ends.
  void inform(NodeId node, const std::string& id);

  void on_owned(NodeId from, const NodeMessage& message);

  // Returns whether the lobby still counts the match as live.
  bool on_over(const NodeMessage& message);

  void node_gone(NodeId node);

  [[nodiscard]] std::size_t size() const { return places_.size(); }

 private:
  struct Place {
    NodeId node = 0;
    bool open = false;
    bool resumed = true;
    bool live = false;
    bool called_off = false;
    BySeat<bool> absent;
    BySeat<std::optional<to_room::Withdraw>> withdrawals;
    std::vector<to_room::Rename> renames;  // Until the room is open.
    std::set<NodeId> informed;
  };

  void assign(const std::string& id, Place& place, NodeId node);
  [[nodiscard]] NodeId best_of(const std::vector<NodeId>& near);

  NodeContext& node_;
  std::unordered_map<std::string, Place> places_;
  std::map<NodeId, int> loads_;
};

}  // namespace tilebout::server::cluster
