#include "server/cluster/node.hpp"

#include <spdlog/spdlog.h>

#include <atomic>
#include <optional>

#include "server/cluster/lease.hpp"
#include "server/cluster/lobby_client.hpp"
#include "server/cluster/lobby_host.hpp"
#include "server/cluster/room_host.hpp"

namespace tilebout::server::cluster {

// Hands each message to the part that it is for, and tells the parts when the cluster changes.
class Node::NodeActor final : public Actor<Task> {
 public:
  NodeActor(const Context& context, NodeRegistry& registry, Bus& bus, const Joined& joined,
            std::function<void()> on_out)
      : node_{context,
              registry,
              {registry.self(), bus, context.metrics, joined.release},
              {},
              joined.at},
        first_membership_(joined.membership),
        on_out_(std::move(on_out)) {}

  // Nothing is sent on a lease that may have run out, as it has for a node that wakes from a
  // freeze. The task still runs, since its messages are only kept until the lease is renewed.
  void receive(Task&& task, Instant now) override {
    node_.now = now;
    if (out_) return;
    if (first_membership_) {
      node_.strand = NodeStrand{self()};
      on_membership(*std::exchange(first_membership_, std::nullopt));
    }
    peers_.mute(!lease_.trusted());
    task();
    if (!out_) lease_.wake();
    if (peers_.next_heartbeat() <= now) heartbeat();
    if (peers_.has_unsent() && !std::exchange(flush_posted_, true)) {
      // The tasks that are already waiting run first, so their messages share packets with these.
      node_.strand.post([this] { flush(); });
    }
  }

  void wake(Instant now) override {
    receive([] {}, now);
  }

  [[nodiscard]] std::optional<Instant> next_wake() const override {
    if (out_) return std::nullopt;
    return sooner(lease_.next_wake(), std::optional{peers_.next_heartbeat()});
  }

  void on_packet(const std::string& bytes) {
    pb::Packet packet;
    if (!packet.ParseFromString(bytes)) return;
    adopt(packet.roll_version(), {packet.nodes().begin(), packet.nodes().end()});
    if (out_) return;
    pb::Parcel payload = peers_.receive(packet, node_.now);
    if (!peers_.in_touch(packet.from())) update_touch();
    if (oldest_release_ < this_release) oldest_release_ = peers_.oldest_release();
    dispatch_all(packet.from(), payload);
  }

  void leave() {
    if (std::exchange(leaving_, true)) return;
    if (lobby_host_) lobby_host_->halt();
    room_host_.halt({node_.strand.ticket([this] {
      flush();
      lease_.give_up();
    })});
  }

  [[nodiscard]] LobbyClient& lobby_client() { return lobby_client_; }
  [[nodiscard]] bool in_touch() const { return in_touch_; }
  [[nodiscard]] std::uint32_t oldest_release() const { return oldest_release_; }
  [[nodiscard]] bool has_lobby() const { return has_lobby_; }

  [[nodiscard]] std::size_t size() const {
    return lobby_client_.size() + room_client_.size() + room_host_.size() +
           (lobby_host_ ? lobby_host_->size() : 0);
  }

 private:
  void on_membership(const Membership& membership) {
    std::vector<NodeId> nodes;
    nodes.reserve(membership.beats.size());
    for (const auto& [node, beat] : membership.beats) nodes.push_back(node);
    adopt(membership.version, nodes);
  }

  void adopt(std::uint64_t version, const std::vector<NodeId>& nodes) {
    const NodeId last_lobby = peers_.lobby();
    const std::vector<NodeId> gone = peers_.adopt(version, nodes, node_.now);
    if (!peers_.has(peers_.self())) return drop_out();
    for (const NodeId node : gone) {
      spdlog::info("node {} has gone", node);
      room_host_.node_gone(node);
      if (lobby_host_) lobby_host_->node_gone(node);
    }
    if (!gone.empty()) room_client_.touch_changed();
    if (peers_.lobby() == last_lobby) return;
    if (peers_.lobby() == peers_.self() && !leaving_) lobby_host_.emplace(node_);
    lobby_client_.lobby_moved();
    room_client_.lobby_moved();
  }

  void drop_out() {
    out_ = true;
    in_touch_ = false;
    on_out_();
  }

  void heartbeat() {
    peers_.heartbeat(node_.now);
    if (out_) return;
    update_touch();
    oldest_release_ = peers_.oldest_release();
    has_lobby_ = lobby_host_.has_value();
    if (lobby_host_) {
      lobby_host_->note_releases();
      lobby_host_->note_touch();
    }
    node_.context.metrics.cluster_changed(peers_.nodes().size(), room_host_.matches(),
                                          peers_.oldest_release());
    for (const Task& retry : std::exchange(node_.retries, {})) retry();
    if (lease_.cut_off_from_lobby() && !leaving_) {
      spdlog::error("the node with the lobby is alive, but NATS does not reach it");
      leave();
    }
    if (peers_.overfull()) {
      spdlog::error("too many messages are waiting for another node");
      drop_out();
    }
  }

  void update_touch() {
    if (!peers_.update_touch(node_.now)) return;
    const bool in_touch = peers_.in_touch(peers_.self());
    if (in_touch_.exchange(in_touch) != in_touch && !leaving_) {
      in_touch ? spdlog::info("this node has renewed its lease")
               : spdlog::warn("this node cannot renew its lease, so its matches hold");
    }
    room_host_.touch_changed();
    room_client_.touch_changed();
  }

  void flush() {
    flush_posted_ = false;
    for (pb::Parcel& payload : peers_.flush()) dispatch_all(peers_.self(), payload);
  }

  void dispatch_all(NodeId from, pb::Parcel& payload) {
    for (NodeMessage& message : *payload.mutable_letters()) read(from, message);
  }

  void read(NodeId from, NodeMessage& message) {
    switch (message.body_case()) {
      case NodeMessage::kArrival:
      case NodeMessage::kRequest:
      case NodeMessage::kDeparture:
      case NodeMessage::kInquiry:
      case NodeMessage::kOwned:
      case NodeMessage::kOver: return lobby_host_ ? lobby_host_->on(from, message) : void();
      case NodeMessage::kRank:
      case NodeMessage::kTell:
      case NodeMessage::kAdmission:
      case NodeMessage::kDismissal:
      case NodeMessage::kStanding:
      case NodeMessage::kServed: return lobby_client_.on_message_from_lobby(message);
      case NodeMessage::kLocated: return room_client_.on_located(message);
      case NodeMessage::kFinished: return room_client_.on_finished(message);
      case NodeMessage::kEvent: return room_client_.on_event(from, message);
      case NodeMessage::kNews:
      case NodeMessage::kAnswered:
      case NodeMessage::kDisplaced: return room_client_.on_message_from_room(from, message);
      case NodeMessage::kCommission: return room_host_.on_assignment(message);
      case NodeMessage::kAbsent: return room_host_.on_absent(message);
      case NodeMessage::kCallOff: return room_host_.on_call_off(message);
      case NodeMessage::kWithdrawal: return room_host_.on_withdrawal(message);
      case NodeMessage::kNewName: return room_host_.on_new_name(message);
      case NodeMessage::kEntry: return room_host_.on_entry(from, message);
      case NodeMessage::kAction: return room_host_.on_action(from, message);
      case NodeMessage::kExit: return room_host_.on_exit(from, message);
      case NodeMessage::BODY_NOT_SET: return;  // From a newer release.
    }
  }

  NodeContext node_;
  Peers& peers_ = node_.peers;
  Lease lease_{node_, [this](const Membership& membership) { on_membership(membership); }};
  RoomClient room_client_{node_};
  LobbyClient lobby_client_{node_, room_client_};
  RoomHost room_host_{node_};
  std::optional<LobbyHost> lobby_host_;

  std::optional<Membership> first_membership_;
  std::function<void()> on_out_;
  std::atomic<bool> in_touch_ = true;
  std::atomic<std::uint32_t> oldest_release_ = first_release;
  std::atomic<bool> has_lobby_ = false;
  bool flush_posted_ = false;
  bool leaving_ = false;
  bool out_ = false;
};

Node::Node(const Context& context, NodeRegistry& registry, Bus& bus, const Joined& joined,
           std::function<void()> on_out) {
  auto actor = std::make_unique<NodeActor>(context, registry, bus, joined, std::move(on_out));
  actor_ = actor.get();
  strand_ = context.runtime.host(std::move(actor));
}

void Node::post(LobbyMessage&& message) {
  strand_->post(
      [actor = actor_, mail = std::move(message)]() mutable { actor->lobby_client().on(mail); });
}

void Node::receive(std::string packet) {
  strand_->post([actor = actor_, bytes = std::move(packet)] { actor->on_packet(bytes); });
}

void Node::leave() {
  strand_->post([actor = actor_] { actor->leave(); });
}

bool Node::in_touch() const { return actor_->in_touch(); }

std::uint32_t Node::oldest_release() const { return actor_->oldest_release(); }

bool Node::has_lobby() const { return actor_->has_lobby(); }

std::size_t Node::size() const { return actor_->size(); }

}  // namespace tilebout::server::cluster
