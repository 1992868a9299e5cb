#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/cluster/bus.hpp"
#include "server/cluster/release.hpp"
#include "server/core/runtime/context.hpp"

namespace tilebout::server::cluster {

// One member of a cluster, from its joining until it leaves or is evicted. Sessions take it for the
// lobby, and reach the real one and their rooms by messages, even where those are on this node.
//
//   Session - LobbyClient ----- LobbyHost - Lobby
//      |                            |
//   RoomClient ----------------- RoomHost - Room
//
// Invariants, and why they hold:
//   - A node acts on no message from a node that knows of a newer membership. Each packet carries
//     its sender's, which is adopted first.
//   - A node sends nothing once its lease may have run out, so a node that wakes from a freeze
//     cannot speak for a match that has moved. Its messages are kept until it has renewed the
//     lease.
//
// Its public methods are for any thread.
class Node final : public LobbyMailbox {
 public:
  struct Joined {
    Membership membership;  // With this node in it.
    Instant at;             // No later than the joining.
    Release release;
  };

  // `on_out` is called once the node has left the cluster, or has found that it was evicted. All
  // else that it is given must outlive it.
  Node(const Context& context, NodeRegistry& registry, Bus& bus, const Joined& joined,
       std::function<void()> on_out);

  void post(LobbyMessage&& message) override;
  void receive(std::string packet);

  // Stops this node's matches, and hands them over once their events are stored.
  void leave();

  [[nodiscard]] bool in_touch() const;
  [[nodiscard]] std::uint32_t oldest_release() const;
  [[nodiscard]] bool has_lobby() const;

  // How many sessions, stays and matches it remembers. For when nothing is running.
  [[nodiscard]] std::size_t size() const;

 private:
  class NodeActor;

  NodeActor* actor_;
  std::shared_ptr<Mailbox<Task>> strand_;
};

}  // namespace tilebout::server::cluster
