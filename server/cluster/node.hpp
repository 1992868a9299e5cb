#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/cluster/bus.hpp"
#include "server/cluster/release.hpp"
#include "server/core/context.hpp"

namespace tilebout::server::cluster {

// One life of one member of a cluster. Sessions take it for the lobby, and through it reach the
// real one and their rooms by letter, even where those are on this very node.
//
//   Session - Porter ----- LobbyAgent - Lobby
//      |                       |
//    Usher ---------------- RoomAgent - Room
//
// Its public methods are for any thread.
class Node final : public LobbyMailbox {
 public:
  struct Joined {
    Roll roll;   // With this node in it.
    Instant at;  // No later than the joining.
    Release release;
  };

  // `on_out` is called once the node has left the cluster, or has found that it was evicted. All
  // else that it is given must outlive it.
  Node(const Context& context, Registry& registry, Bus& bus, const Joined& joined,
       std::function<void()> on_out);

  void post(LobbyMessage&& message) override;
  void receive(std::string packet);

  // Stops this node's matches, and hands them over once their events are stored.
  void leave();

  [[nodiscard]] bool in_touch() const;

  // How many visitors, stays and matches it remembers. For when nothing is running.
  [[nodiscard]] std::size_t size() const;

 private:
  class Clerk;

  Clerk* clerk_;
  std::shared_ptr<Mailbox<Errand>> strand_;
};

}  // namespace tilebout::server::cluster
