#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "engine/check.hpp"
#include "server/cluster/bus.hpp"
#include "tests/support/timeline.hpp"

namespace tilebout::testing {

// The bus between fake nodes. As with NATS, what is not lost arrives in order.
class FakeBus {
 public:
  using NodeId = server::NodeId;

  // NATS's default. A larger packet could never arrive, so it fails the test.
  static constexpr std::size_t max_packet_bytes = 1 << 20;

  class Port final : public server::cluster::Bus {
   public:
    Port(FakeBus& bus, NodeId node, std::function<void(std::string)> receive)
        : bus_(bus), node_(node) {
      bus.receivers_[node] = std::move(receive);
    }
    Port(const Port&) = delete;
    Port& operator=(const Port&) = delete;
    ~Port() override { bus_.receivers_.erase(node_); }

    void send(NodeId to, std::string packet) override { bus_.carry(node_, to, std::move(packet)); }

   private:
    FakeBus& bus_;
    NodeId node_;
  };

  explicit FakeBus(Timeline& timeline, Duration lag = {}) : timeline_(timeline), lag_(lag) {}

  bool down = false;
  std::set<NodeId> unplugged;

  // Sees every packet, and may have it lost.
  std::function<bool(NodeId from, NodeId to, const std::string& packet)> loses;

  std::function<void(std::string& packet)> alters;

 private:
  void carry(NodeId from, NodeId to, std::string packet) {
    TILEBOUT_CHECK(packet.size() <= max_packet_bytes);
    if (down || unplugged.contains(from) || unplugged.contains(to)) return;
    if (loses && loses(from, to, packet)) return;
    if (alters) alters(packet);
    Pipe& pipe = pipes_.try_emplace({from, to}, timeline_, lag_, nullptr).first->second;
    pipe.pass([this, to, packet = std::move(packet)] {
      if (const auto found = receivers_.find(to); found != receivers_.end()) found->second(packet);
    });
  }

  Timeline& timeline_;
  Duration lag_;
  std::map<NodeId, std::function<void(std::string)>> receivers_;
  std::map<std::pair<NodeId, NodeId>, Pipe> pipes_;
};

}  // namespace tilebout::testing
