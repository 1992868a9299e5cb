#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/cluster/bus.hpp"
#include "server/cluster/node_messages.hpp"
#include "server/cluster/release.hpp"

namespace tilebout::server::cluster {

// A reliable channel to each node, this one included, over a bus that loses packets.
//
// Invariant: every message arrives once and in order for as long as both nodes are in the cluster.
// Messages travel in numbered payloads, which the sender keeps until the receiver has confirmed
// them. A receiver reads only the next number. If it sees a gap it says so, and the sender repeats
// everything from there. Heartbeats carry the last number, so the loss of a last payload shows too.
class Peers {
 public:
  // Of packets that show a node to be there, and show whether its last payload was lost.
  static constexpr std::chrono::milliseconds heartbeat_interval{200};

  // After this much silence a node is out of touch.
  static constexpr std::chrono::seconds patience{1};

  // For each channel. Past the first, payloads wait. Past the second, this node has to give up.
  static constexpr std::size_t max_bytes_under_way = 4 << 20;
  static constexpr std::size_t max_bytes_kept = 64 << 20;

  // NATS takes 1 MiB, which must hold the rest of the packet too. No one message comes near this
  // size.
  static constexpr std::size_t max_payload_bytes = 512 << 10;

  // The receiver reads a payload in one turn of its strand.
  static constexpr int max_messages_in_a_payload = 128;

  Peers(NodeId self, Bus& bus, Metrics& metrics, Release release = {})
      : self_(self), release_(release), bus_(bus), metrics_(metrics) {}

  [[nodiscard]] NodeId self() const { return self_; }

  // The oldest node has the lobby, so it moves only when that node goes.
  [[nodiscard]] NodeId lobby() const { return channels_.empty() ? 0 : channels_.begin()->first; }
  [[nodiscard]] std::vector<NodeId> nodes() const;
  [[nodiscard]] bool has(NodeId node) const { return channels_.contains(node); }
  [[nodiscard]] bool in_touch(NodeId node) const;
  [[nodiscard]] std::optional<Instant> last_heard(NodeId node) const;

  // A node that was here before this one counts as the first release until it is heard. One that
  // came later does not count until then, just as if it had not come yet.
  [[nodiscard]] std::uint32_t oldest_release() const;
  [[nodiscard]] bool has_heard_all_earlier_nodes() const;
  [[nodiscard]] const Release& release() const { return release_; }

  // Whether the bus works, there and back.
  [[nodiscard]] bool hears_itself() const { return echoes_; }
  [[nodiscard]] bool overfull() const;

  // A new message, to be filled in at once. One for a node that has gone is dropped.
  NodeMessage& write_to(NodeId node);
  [[nodiscard]] bool has_unsent() const { return unsent_; }

  // Ignores a membership that is no newer than the last. Returns the nodes that have gone.
  std::vector<NodeId> adopt(std::uint64_t version, const std::vector<NodeId>& nodes, Instant now);

  // Returns the messages that are now to be read. The packet's membership must have been adopted.
  [[nodiscard]] pb::Parcel receive(const pb::Packet& packet, Instant now);

  // A muted node keeps all messages, and is out of touch with every node.
  void mute(bool muted);

  // Sends what has been written, and returns the messages from this node to itself.
  [[nodiscard]] std::deque<pb::Parcel> flush();

  // Returns whether a node has come into touch or gone out of it since the last call.
  bool update_touch(Instant now);
  [[nodiscard]] Instant next_heartbeat() const { return next_heartbeat_; }
  void heartbeat(Instant now);

 private:
  struct Channel {
    std::deque<pb::Parcel> unserialized;
    std::deque<std::string> kept;  // The payloads after the first `read`.
    std::size_t bytes_kept = 0;
    std::size_t bytes_under_way = 0;
    std::uint64_t read = 0;
    std::uint64_t sent = 0;
    Instant resend_from;

    std::uint64_t heard = 0;
    bool missing = false;
    std::optional<Instant> last_heard;
    bool in_touch = false;
    std::uint32_t release = first_release;

    void keep(std::string payload);
    void keep_in_parts(pb::Parcel payload);
  };

  [[nodiscard]] static std::deque<pb::Parcel> take_all(Channel& channel);
  void note_read(Channel& channel, const pb::Packet& packet, Instant now);
  void send(NodeId to, const Channel& channel, const std::string& payload);

  const NodeId self_;
  const Release release_;
  Bus& bus_;
  Metrics& metrics_;
  std::uint64_t version_ = 0;
  std::map<NodeId, Channel> channels_;
  NodeMessage dropped_;
  Instant next_heartbeat_;
  bool unsent_ = false;
  bool muted_ = false;
  bool echoes_ = true;
};

}  // namespace tilebout::server::cluster
