#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "server/core/session/session.hpp"
#include "server/net/event_loop.hpp"
#include "server/net/origins.hpp"
#include "server/net/prometheus_metrics.hpp"
#include "server/review/reviews.hpp"

namespace tilebout::server::net {

struct Endpoint {
  std::string host;
  std::uint16_t port = 0;
};

struct GatewaySettings {
  Endpoint listen;
  std::optional<Endpoint> metrics_listen;
  std::string tls_cert;  // Empty for no TLS.
  std::string tls_key;
  Origins origins;
  std::string invitation_code;  // Empty if anyone may come.
  int max_connections = 50'000;

  // For each of the TLS handshake, the HTTP request and hello.
  std::chrono::milliseconds handshake_timeout{10'000};

  // A peer is pinged after this much silence, and dropped after as much again.
  std::chrono::milliseconds ping_interval{15'000};
};

// The server's ports. Call it from one thread that is not an I/O thread.
class Gateway {
 public:
  // Throws StartupError. The arguments must last until the loop has stopped.
  Gateway(EventLoop& loop, const GatewaySettings& settings, const Session::Environment& environment,
          reviews::Reviews& reviews, const PrometheusMetrics& metrics);
  ~Gateway();

  // As bound, with the scheme.
  [[nodiscard]] std::string url() const;
  [[nodiscard]] std::optional<std::string> metrics_url() const;

  // Throws StartupError, and then keeps the old certificate.
  void reload_certificate();

  void stop_accepting();

  // Tells every client that the server is stopping, and waits a while for them to go.
  void close_connections(std::chrono::milliseconds patience);

 private:
  struct Ports;

  std::unique_ptr<Ports> ports_;
};

}  // namespace tilebout::server::net
