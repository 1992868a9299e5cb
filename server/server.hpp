#pragma once

#include <functional>
#include <memory>

#include "server/options.hpp"

namespace tilebout::server {

// A running server: the one place that picks its parts and joins them. A node that loses its lease
// can trust nothing that it remembers, so its process goes on with a new Server.
class Server {
 public:
  // `on_lost` is called, on any thread, when `lost` becomes true. Throws StartupError or
  // StoreError.
  Server(const Options& options, const bots::Network* house_network, std::function<void()> on_lost);

  // Stops the clocks, stores and announces every event so far, hands the matches to the other nodes
  // if there are any, and says goodbye to the clients.
  ~Server();

  [[nodiscard]] net::Gateway& gateway();
  [[nodiscard]] bool lost() const;

 private:
  class Latch;
  struct Services;
  class Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace tilebout::server
