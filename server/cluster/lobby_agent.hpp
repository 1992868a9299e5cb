#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/cluster/placements.hpp"
#include "server/core/rooms.hpp"

namespace tilebout::server::cluster {

// Runs the cluster's one lobby, and stands in for the sessions and rooms that it deals with.
class LobbyAgent final : Rooms {
 public:
  // Begins by reading the live matches and the challenges. Letters wait meanwhile.
  explicit LobbyAgent(Office& office);

  void on(NodeId from, Letter& letter);
  void node_gone(NodeId node);
  void halt();

  [[nodiscard]] std::size_t size() const { return visitors_.size() + placements_.size(); }

 private:
  class StandIn;
  class FarRoom;

  struct Inheritance {
    std::vector<OwnedMatch> matches;
    std::vector<StoredChallenge> challenges;
  };

  // On the lobby's strand.
  std::shared_ptr<RoomMailbox> open(StoredMatch match, Opened opened,
                                    std::weak_ptr<LobbyMailbox> lobby, Instant now) override;

  void resume(Inheritance inheritance);
  void arrive(NodeId from, const Letter& letter);
  void depart(const std::shared_ptr<StandIn>& visitor);
  [[nodiscard]] Ticket serving(const StandIn& visitor) const;

  Office& office_;
  Placements placements_;
  std::shared_ptr<LobbyMailbox> lobby_;
  std::optional<std::vector<std::pair<NodeId, Letter>>> early_{std::in_place};
  std::uint64_t last_rank_;
  std::map<std::pair<NodeId, std::uint64_t>, std::shared_ptr<StandIn>> visitors_;
  std::unordered_map<PlayerId, std::shared_ptr<StandIn>> newest_;
};

}  // namespace tilebout::server::cluster
