#pragma once

#include <string>

#include "server/core/storage/node_registry.hpp"

namespace tilebout::server::cluster {

// Carries packets to a node, the sender itself included. It may lose any, and never blocks.
class Bus {
 public:
  virtual ~Bus() = default;
  virtual void send(NodeId to, std::string packet) = 0;
};

}  // namespace tilebout::server::cluster
