#include "server/cluster/node.hpp"

#include <spdlog/spdlog.h>

#include <atomic>
#include <optional>

#include "server/cluster/lease.hpp"
#include "server/cluster/lobby_agent.hpp"
#include "server/cluster/porter.hpp"
#include "server/cluster/room_agent.hpp"

namespace tilebout::server::cluster {

// Sorts the mail, and tells the parts when the cluster changes.
class Node::Clerk final : public Actor<Errand> {
 public:
  Clerk(const Context& context, Registry& registry, Bus& bus, const Joined& joined,
        std::function<void()> on_out)
      : office_{context,
                registry,
                {registry.self(), bus, context.metrics, joined.release},
                {},
                joined.at},
        first_roll_(joined.roll),
        on_out_(std::move(on_out)) {}

  // Nothing is sent on a lease that may have run out, as it has for a node that wakes from a
  // freeze. The errand still runs, since its letters are only kept.
  void receive(Errand&& errand, Instant now) override {
    office_.now = now;
    if (out_) return;
    if (first_roll_) {
      office_.hatch = Hatch{self()};
      on_roll(*std::exchange(first_roll_, std::nullopt));
    }
    exchange_.mute(!lease_.trusted());
    errand();
    if (!out_) lease_.wake();
    if (exchange_.next_pulse() <= now) pulse();
    if (exchange_.has_unsent() && !std::exchange(flush_posted_, true)) {
      // Behind all that is waiting now, which then shares its parcels.
      office_.hatch.post([this] { flush(); });
    }
  }

  void wake(Instant now) override {
    receive([] {}, now);
  }

  [[nodiscard]] std::optional<Instant> next_wake() const override {
    if (out_) return std::nullopt;
    return sooner(lease_.next_wake(), std::optional{exchange_.next_pulse()});
  }

  void on_packet(const std::string& bytes) {
    post::Packet packet;
    if (!packet.ParseFromString(bytes)) return;
    adopt(packet.roll_version(), {packet.nodes().begin(), packet.nodes().end()});
    if (out_) return;
    post::Parcel parcel = exchange_.receive(packet, office_.now);
    if (!exchange_.in_touch(packet.from())) look_around();
    sort(packet.from(), parcel);
  }

  void leave() {
    if (std::exchange(leaving_, true)) return;
    if (lobby_agent_) lobby_agent_->halt();
    room_agent_.halt({office_.hatch.ticket([this] {
      flush();
      lease_.give_up();
    })});
  }

  [[nodiscard]] Porter& porter() { return porter_; }
  [[nodiscard]] bool in_touch() const { return in_touch_; }

  [[nodiscard]] std::size_t size() const {
    return porter_.size() + usher_.size() + room_agent_.size() +
           (lobby_agent_ ? lobby_agent_->size() : 0);
  }

 private:
  void on_roll(const Roll& roll) {
    std::vector<NodeId> nodes;
    for (const auto& [node, beat] : roll.beats) nodes.push_back(node);
    adopt(roll.version, nodes);
  }

  void adopt(std::uint64_t version, const std::vector<NodeId>& nodes) {
    const NodeId last_lobby = exchange_.lobby();
    const std::vector<NodeId> gone = exchange_.adopt(version, nodes, office_.now);
    if (!exchange_.has(exchange_.self())) return drop_out();
    for (const NodeId node : gone) {
      spdlog::info("node {} has gone", node);
      room_agent_.node_gone(node);
      if (lobby_agent_) lobby_agent_->node_gone(node);
    }
    if (!gone.empty()) usher_.touch_changed();
    if (exchange_.lobby() == last_lobby) return;
    if (exchange_.lobby() == exchange_.self() && !leaving_) lobby_agent_.emplace(office_);
    porter_.lobby_moved();
    usher_.lobby_moved();
  }

  void drop_out() {
    out_ = true;
    in_touch_ = false;
    on_out_();
  }

  void pulse() {
    exchange_.pulse(office_.now);
    if (out_) return;
    look_around();
    office_.context.metrics.cluster_changed(exchange_.nodes().size(), room_agent_.matches(),
                                            exchange_.oldest_release());
    for (const Errand& retry : std::exchange(office_.retries, {})) retry();
    if (lease_.estranged() && !leaving_) {
      spdlog::error("the node with the lobby is alive, but NATS does not reach it");
      leave();
    }
    if (exchange_.overfull()) {
      spdlog::error("too many letters are waiting for another node");
      drop_out();
    }
  }

  void look_around() {
    if (!exchange_.look_around(office_.now)) return;
    const bool in_touch = exchange_.in_touch(exchange_.self());
    if (in_touch_.exchange(in_touch) != in_touch && !leaving_) {
      in_touch ? spdlog::info("this node has renewed its lease")
               : spdlog::warn("this node cannot renew its lease, so its matches hold");
    }
    room_agent_.touch_changed();
    usher_.touch_changed();
  }

  void flush() {
    flush_posted_ = false;
    for (post::Parcel& parcel : exchange_.flush()) sort(exchange_.self(), parcel);
  }

  void sort(NodeId from, post::Parcel& parcel) {
    for (Letter& letter : *parcel.mutable_letters()) read(from, letter);
  }

  void read(NodeId from, Letter& letter) {
    switch (letter.body_case()) {
      case Letter::kArrival:
      case Letter::kRequest:
      case Letter::kDeparture:
      case Letter::kInquiry:
      case Letter::kOwned:
      case Letter::kOver: return lobby_agent_ ? lobby_agent_->on(from, letter) : void();
      case Letter::kRank:
      case Letter::kTell:
      case Letter::kAdmission:
      case Letter::kDismissal:
      case Letter::kServed: return porter_.on_word_from_lobby(letter);
      case Letter::kLocated: return usher_.on_located(letter);
      case Letter::kFinished: return usher_.on_finished(letter);
      case Letter::kEvent: return usher_.on_event(from, letter);
      case Letter::kNews:
      case Letter::kAnswered:
      case Letter::kDisplaced: return usher_.on_word_from_room(from, letter);
      case Letter::kCommission: return room_agent_.on_commission(letter);
      case Letter::kAbsent: return room_agent_.on_absent(letter);
      case Letter::kCallOff: return room_agent_.on_call_off(letter);
      case Letter::kEntry: return room_agent_.on_entry(from, letter);
      case Letter::kAction: return room_agent_.on_action(from, letter);
      case Letter::kExit: return room_agent_.on_exit(from, letter);
      case Letter::BODY_NOT_SET: return;  // From a newer release.
    }
  }

  Office office_;
  Exchange& exchange_ = office_.exchange;
  Lease lease_{office_, [this](const Roll& roll) { on_roll(roll); }};
  Usher usher_{office_};
  Porter porter_{office_, usher_};
  RoomAgent room_agent_{office_};
  std::optional<LobbyAgent> lobby_agent_;

  std::optional<Roll> first_roll_;
  std::function<void()> on_out_;
  std::atomic<bool> in_touch_ = true;
  bool flush_posted_ = false;
  bool leaving_ = false;
  bool out_ = false;
};

Node::Node(const Context& context, Registry& registry, Bus& bus, const Joined& joined,
           std::function<void()> on_out) {
  auto clerk = std::make_unique<Clerk>(context, registry, bus, joined, std::move(on_out));
  clerk_ = clerk.get();
  strand_ = context.runtime.host(std::move(clerk));
}

void Node::post(LobbyMessage&& message) {
  strand_->post(
      [clerk = clerk_, mail = std::move(message)]() mutable { clerk->porter().on(mail); });
}

void Node::receive(std::string packet) {
  strand_->post([clerk = clerk_, bytes = std::move(packet)] { clerk->on_packet(bytes); });
}

void Node::leave() {
  strand_->post([clerk = clerk_] { clerk->leave(); });
}

bool Node::in_touch() const { return clerk_->in_touch(); }

std::size_t Node::size() const { return clerk_->size(); }

}  // namespace tilebout::server::cluster
