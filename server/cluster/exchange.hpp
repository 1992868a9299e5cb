#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/cluster/bus.hpp"
#include "server/cluster/letters.hpp"
#include "server/cluster/release.hpp"

namespace tilebout::server::cluster {

// Makes of a bus that loses packets a line to each node, this one included, on which every letter
// arrives once and in order for as long as both nodes are in the cluster.
//
// Letters go in numbered parcels, which are kept until they have been read. A node that sees a gap
// in the numbers says so, and is sent all from there again.
class Exchange {
 public:
  // Of packets that show a node to be there, and show whether its last parcel was lost.
  static constexpr std::chrono::milliseconds pulse_interval{200};

  // After this much silence a node is out of touch.
  static constexpr std::chrono::seconds patience{1};

  // For each line. Past the first, parcels wait. Past the second, this node has to give up.
  static constexpr std::size_t max_bytes_under_way = 4 << 20;
  static constexpr std::size_t max_bytes_kept = 64 << 20;

  // A letter is at most a little longer than a client's message, and NATS takes 1 MiB.
  static constexpr int max_letters_in_a_parcel = 128;

  Exchange(NodeId self, Bus& bus, Metrics& metrics, Release release = {})
      : self_(self), release_(release), bus_(bus), metrics_(metrics) {}

  [[nodiscard]] NodeId self() const { return self_; }

  // The oldest node has the lobby, so it moves only when that node goes.
  [[nodiscard]] NodeId lobby() const { return lines_.empty() ? 0 : lines_.begin()->first; }
  [[nodiscard]] std::vector<NodeId> nodes() const;
  [[nodiscard]] bool has(NodeId node) const { return lines_.contains(node); }
  [[nodiscard]] bool in_touch(NodeId node) const;
  [[nodiscard]] std::optional<Instant> last_heard(NodeId node) const;

  // A node that has not been heard yet counts as the first release.
  [[nodiscard]] std::uint32_t oldest_release() const;
  [[nodiscard]] const Release& release() const { return release_; }

  // Whether the bus works, there and back.
  [[nodiscard]] bool hears_itself() const { return echoes_; }
  [[nodiscard]] bool overfull() const;

  // A new letter, to be filled in at once. One for a node that has gone is dropped.
  Letter& write_to(NodeId node);
  [[nodiscard]] bool has_unsent() const { return unsent_; }

  // Ignores a roll that is no newer than the last. Returns the nodes that have gone.
  std::vector<NodeId> adopt(std::uint64_t version, const std::vector<NodeId>& nodes, Instant now);

  // Returns the letters that are now to be read. The packet's roll must have been adopted.
  [[nodiscard]] post::Parcel receive(const post::Packet& packet, Instant now);

  // A muted exchange keeps all letters, and is out of touch with every node.
  void mute(bool muted);

  // Sends what has been written, and returns the letters from this node to itself.
  [[nodiscard]] std::deque<post::Parcel> flush();

  // Returns whether a node has come into touch or gone out of it since the last call.
  bool look_around(Instant now);
  [[nodiscard]] Instant next_pulse() const { return next_pulse_; }
  void pulse(Instant now);

 private:
  struct Line {
    std::deque<post::Parcel> unsealed;
    std::deque<std::string> kept;  // The parcels after the first `read`.
    std::size_t bytes_kept = 0;
    std::size_t bytes_under_way = 0;
    std::uint64_t read = 0;
    std::uint64_t sent = 0;
    Instant resend_from{};

    std::uint64_t heard = 0;
    bool missing = false;
    std::optional<Instant> last_heard;
    bool in_touch = false;
    std::uint32_t release = Release::first;
  };

  [[nodiscard]] static std::deque<post::Parcel> take_all(Line& line);
  void note_read(Line& line, const post::Packet& packet, Instant now);
  void send(NodeId to, const Line& line, const std::string& parcel);

  const NodeId self_;
  const Release release_;
  Bus& bus_;
  Metrics& metrics_;
  std::uint64_t version_ = 0;
  std::map<NodeId, Line> lines_;
  Letter dropped_;
  Instant next_pulse_{};
  bool unsent_ = false;
  bool muted_ = false;
  bool echoes_ = true;
};

}  // namespace tilebout::server::cluster
