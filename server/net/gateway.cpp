#include "server/net/gateway.hpp"

#include <spdlog/spdlog.h>

#include "server/net/listener.hpp"

namespace tilebout::server::net {

struct Gateway::Ports {
  std::shared_ptr<Site> site;
  std::shared_ptr<Listener> listener;
  std::shared_ptr<Site> metrics_site;
  std::shared_ptr<Listener> metrics_listener;
};

Gateway::Gateway(EventLoop& loop, const GatewaySettings& settings,
                 const Session::Environment& environment, reviews::Reviews& reviews,
                 const PrometheusMetrics& metrics)
    : ports_(std::make_unique<Ports>()) {
  ports_->site = std::make_shared<Site>(settings, environment, reviews);
  ports_->listener = std::make_shared<Listener>(loop, settings.listen, ports_->site);
  ports_->listener->start();
  if (!settings.metrics_listen) return;
  ports_->metrics_site = std::make_shared<Site>(settings, environment, reviews, &metrics);
  ports_->metrics_listener =
      std::make_shared<Listener>(loop, *settings.metrics_listen, ports_->metrics_site);
  ports_->metrics_listener->start();
}

Gateway::~Gateway() = default;

std::string Gateway::url() const { return ports_->listener->url(); }

std::optional<std::string> Gateway::metrics_url() const {
  if (!ports_->metrics_listener) return std::nullopt;
  return ports_->metrics_listener->url();
}

void Gateway::reload_certificate() {
  if (auto& certificate = ports_->site->certificate()) {
    certificate->reload();
    spdlog::info("the TLS certificate is reloaded");
  }
}

void Gateway::stop_accepting() {
  ports_->site->stop();
  ports_->listener->stop();
  if (ports_->metrics_site) ports_->metrics_site->stop();
}

void Gateway::close_connections(std::chrono::milliseconds patience) {
  ports_->site->close_all(patience);
}

}  // namespace tilebout::server::net
