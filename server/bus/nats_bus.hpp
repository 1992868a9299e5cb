#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/bus/nats_settings.hpp"
#include "server/cluster/bus.hpp"

namespace tilebout::server::bus {

// Core NATS, with the subject tilebout.CLUSTER.NODE for each node. It reconnects by itself, and
// meanwhile drops what it is given. Thread-safe.
class NatsBus final : public cluster::Bus {
 public:
  // Of packets that wait for a slow NATS server. Further ones are dropped.
  static constexpr std::size_t max_waiting_bytes = 32 << 20;

  using Receiver = std::function<void(std::string packet)>;

  // `on_closed` is called, on a thread of the bus's own, if it gives up reconnecting, as it does
  // when its credentials are refused. Throws StartupError.
  NatsBus(const NatsSettings& settings, const std::string& cluster,
          std::function<void()> on_closed);
  ~NatsBus() override;

  // The receiver is called on a thread of the bus's own, until the result is dropped.
  [[nodiscard]] std::shared_ptr<void> listen(NodeId node, Receiver receiver);

  void send(NodeId to, std::string packet) override;

 private:
  class Parts;

  std::unique_ptr<Parts> parts_;
};

// Reads the URLs and every file as joining would, and connects to nothing. Throws StartupError.
void check_settings(const NatsSettings& settings);

}  // namespace tilebout::server::bus
