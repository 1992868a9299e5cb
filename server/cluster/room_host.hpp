#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "server/cluster/node_context.hpp"
#include "server/core/match/local_rooms.hpp"

namespace tilebout::server::cluster {

// Runs the rooms of the matches that this node owns, and stands in for their viewers and the lobby.
//
// Invariants, and why they hold:
//   - A room opens only after this node's claim on its match is committed.
//   - A seat has one connection. Of two, the one with the higher rank keeps it, in whichever order
//     their nodes' messages arrive.
//   - No clock runs against a player whom the cluster cannot reach. The room is told when a seated
//     player's node falls silent, and gives back the time that it took to notice.
class RoomHost {
 public:
  explicit RoomHost(NodeContext& node) : node_(node), rooms_(node.context) {}

  void on_assignment(const NodeMessage& message);
  void on_absent(const NodeMessage& message);
  void on_call_off(const NodeMessage& message);
  void on_withdrawal(const NodeMessage& message);
  void on_new_name(const NodeMessage& message);
  void on_entry(NodeId from, const NodeMessage& message);
  void on_action(NodeId from, NodeMessage& message);
  void on_exit(NodeId from, const NodeMessage& message) { end_stay({from, message.stay()}, false); }

  void touch_changed();
  void node_gone(NodeId node);

  // Stops every room, and opens no more.
  void halt(const Halt& halt);

  [[nodiscard]] std::size_t matches() const { return matches_.size(); }
  [[nodiscard]] std::size_t size() const { return matches_.size() + stays_.size(); }

 private:
  class RemoteViewers;

  using StayKey = std::pair<NodeId, std::uint64_t>;

  struct SeatHolder {
    StayKey stay;
    std::uint64_t rank = 0;
  };

  struct Match {
    std::shared_ptr<RoomMailbox> room;  // Null while it is being claimed.
    std::map<NodeId, std::shared_ptr<ViewerSink>> sinks;
    BySeat<SeatHolder> seats;
    bool out_of_touch = false;
  };

  struct Stay {
    std::string match_id;
    Viewer viewer;
  };

  void open(const std::string& id, Opened opened, std::optional<OwnedMatch> claimed);
  void look_up_ending(const StoredMatch& match);
  void report(const std::string& id, pb::Ending ending);
  void end_stay(StayKey key, bool blameless);
  [[nodiscard]] Match* with_room(const std::string& id);
  void check_touch(Match& match) const;
  NodeMessage& to_lobby(const std::string& id);

  NodeContext& node_;
  LocalRooms rooms_;
  std::shared_ptr<LobbyMailbox> lobby_;
  std::unordered_map<std::string, Match> matches_;
  std::map<StayKey, Stay> stays_;
  bool halted_ = false;
};

}  // namespace tilebout::server::cluster
