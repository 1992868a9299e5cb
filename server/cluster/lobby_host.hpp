#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/cluster/placements.hpp"
#include "server/core/runtime/rooms.hpp"

namespace tilebout::server::cluster {

// Runs the cluster's one lobby, and stands in for the sessions and rooms that it deals with.
//
// Invariants, and why they hold:
//   - At most one lobby can store anything. The lobby is on the oldest node, so it moves only when
//     that node is evicted, and an evicted node's commits fail.
//   - The lobby knows of every live match before it pairs anybody. Messages wait until it has
//     loaded what is stored.
//   - Of two connections of one player, the newer stays. Each is given a rank that it keeps through
//     a move of the lobby, and a later lobby gives higher ranks.
class LobbyHost final : Rooms {
 public:
  explicit LobbyHost(NodeContext& node);

  void on(NodeId from, NodeMessage& message);
  void node_gone(NodeId node);
  void halt();

  // Call this when a node may have come or gone, or has said which release it is.
  void note_releases() { oldest_release_ = node_.peers.oldest_release(); }

  // Call this with each heartbeat.
  void note_touch();

  [[nodiscard]] std::size_t size() const { return sessions_.size() + placements_.size(); }

 private:
  class RemoteSession;
  class RemoteRoom;

  struct Saved {
    transactions::SavedLobby lobby;
    std::map<MatchNumber, NodeId> owners;
  };

  // On the lobby's strand.
  std::shared_ptr<RoomMailbox> open(StoredMatch match, Opened opened,
                                    std::weak_ptr<LobbyMailbox> lobby, Instant now) override;
  [[nodiscard]] std::uint32_t oldest_release() const override { return oldest_release_; }
  [[nodiscard]] bool all_in_touch() const override { return all_in_touch_; }

  void resume(Saved saved);
  void arrive(NodeId from, const NodeMessage& message);
  void depart(const std::shared_ptr<RemoteSession>& session);
  [[nodiscard]] Ticket serving(const RemoteSession& session) const;

  NodeContext& node_;
  std::atomic<std::uint32_t> oldest_release_ = first_release;
  std::atomic<bool> all_in_touch_ = false;
  Placements placements_;
  std::shared_ptr<LobbyMailbox> lobby_;
  std::optional<std::vector<std::pair<NodeId, NodeMessage>>> early_{std::in_place};
  std::uint64_t last_rank_;
  std::map<std::pair<NodeId, std::uint64_t>, std::shared_ptr<RemoteSession>> sessions_;
  std::unordered_map<PlayerId, std::shared_ptr<RemoteSession>> newest_;
};

}  // namespace tilebout::server::cluster
