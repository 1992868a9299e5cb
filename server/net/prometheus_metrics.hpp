#pragma once

#include <memory>
#include <string>

#include "server/core/base/metrics.hpp"

namespace tilebout::server::net {

class PrometheusMetrics final : public Metrics {
 public:
  PrometheusMetrics();
  ~PrometheusMetrics() override;

  void connections_changed(int by) override;
  void lobby_changed(std::size_t live_matches, std::size_t seekers) override;
  void move_announced(Duration since_applied) override;
  void match_ended(EndReason reason) override;
  void committed(Duration took) override;
  void commit_failed() override;
  void limit_hit(Limit limit) override;
  void cluster_changed(std::size_t nodes, std::size_t own_matches,
                       std::uint32_t oldest_release) override;
  void packet_sent(std::size_t bytes) override;
  void packet_lost() override;
  void reviews_changed(std::size_t queued) override;
  void review_computed(std::size_t moves, Duration since_queued) override;
  void tournaments_changed(TournamentCount count) override;
  void tournament_ended(bool cancelled) override;
  void tournament_write_failed() override;
  void runs_changed(int by) override;
  void run_move_announced() override;
  void run_ended(v1::RunEnd end) override;

  // In Prometheus's text format. `ready` is what /readyz would say now.
  [[nodiscard]] std::string text(bool ready) const;

 private:
  struct Series;

  std::unique_ptr<Series> series_;
};

}  // namespace tilebout::server::net
