#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/cluster/office.hpp"

namespace tilebout::server::cluster {

// The lobby's book of which node has which match. It only proposes: a node owns a match once the
// registry says so, and the nodes with viewers are told when its room is open.
class Placements {
 public:
  explicit Placements(Office& office) : office_(office) {}

  // For a match that the lobby counts as live. `near` are the nodes that it would best be on.
  void place(const std::string& id, bool resumed, const std::vector<NodeId>& near);
  void note_absent(const std::string& id, Seat seat);
  void call_off(const std::string& id);

  // The node is told where the match is, whenever that changes, and how it ends.
  void inform(NodeId node, const std::string& id);

  void on_owned(NodeId from, const Letter& letter);

  // Returns whether the lobby still counts the match as live.
  bool on_over(const Letter& letter);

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
    std::set<NodeId> informed;
  };

  void commission(const std::string& id, Place& place, NodeId node);
  [[nodiscard]] NodeId best_of(const std::vector<NodeId>& near);

  Office& office_;
  std::unordered_map<std::string, Place> places_;
  std::map<NodeId, int> loads_;
};

}  // namespace tilebout::server::cluster
