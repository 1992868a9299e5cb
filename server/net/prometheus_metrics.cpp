#include "server/net/prometheus_metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <map>

namespace tilebout::server::net {
namespace {

double in_seconds(Duration duration) { return std::chrono::duration<double>{duration}.count(); }

std::vector<std::string_view> end_reason_names() {
  std::vector<std::string_view> names;
  for (int reason = 0; reason <= static_cast<int>(EndReason::aborted); ++reason) {
    names.push_back(name_of(static_cast<EndReason>(reason)));
  }
  return names;
}

using Bounds = prometheus::Histogram::BucketBoundaries;

Bounds bounds_for_moves() {
  return {0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5};
}

}  // namespace

struct PrometheusMetrics::Series {
  using Counters = prometheus::Family<prometheus::Counter>;

  Counters& counters(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }

  // One for each value of the label, so that each starts at 0.
  template <class Values>
  std::vector<prometheus::Counter*> labelled(const char* name, const char* help, const char* label,
                                             const Values& values) {
    Counters& family = counters(name, help);
    std::vector<prometheus::Counter*> all;
    all.reserve(values.size());
    for (const std::string_view value : values) {
      all.push_back(&family.Add({{label, std::string{value}}}));
    }
    return all;
  }

  prometheus::Gauge& gauge(const char* name, const char* help) {
    return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({});
  }

  prometheus::Histogram& times(const char* name, const char* help,
                               const Bounds& bounds = bounds_for_moves()) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry).Add({}, bounds);
  }

  prometheus::Registry registry;
  prometheus::Gauge& connections = gauge("tilebout_connections", "Open WebSocket connections.");
  prometheus::Gauge& matches_live = gauge("tilebout_matches_live", "Matches not yet ended.");
  prometheus::Gauge& seekers = gauge("tilebout_seekers", "Players in the queue.");
  prometheus::Counter& moves =
      counters("tilebout_moves_total", "Moves stored and announced.").Add({});
  prometheus::Counter& commit_failures =
      counters("tilebout_commit_failures_total", "Commits that failed.").Add({});
  std::vector<prometheus::Counter*> matches_ended = labelled(
      "tilebout_matches_ended_total", "Ended matches, by reason.", "reason", end_reason_names());
  std::vector<prometheus::Counter*> limits_hit =
      labelled("tilebout_limit_hits_total", "Refusals and pauses, by limit.", "limit", limit_names);
  prometheus::Histogram& announce_time =
      times("tilebout_move_announce_seconds", "From applying a move to announcing it.");
  prometheus::Histogram& commit_time = times("tilebout_commit_seconds", "The time of a commit.");
  prometheus::Gauge& nodes = gauge("tilebout_nodes", "Nodes in the cluster, if there is one.");
  prometheus::Gauge& matches_owned = gauge("tilebout_matches_owned", "Matches on this node of it.");
  prometheus::Gauge& oldest_release = gauge("tilebout_oldest_release", "Of any node in it.");
  prometheus::Counter& bus_bytes =
      counters("tilebout_bus_bytes_total", "Bytes sent to other nodes.").Add({});
  prometheus::Counter& bus_losses =
      counters("tilebout_bus_losses_total", "Times that packets had to be sent again.").Add({});
  prometheus::Gauge& reviews_queued = gauge("tilebout_reviews_queued", "Reviews not yet ready.");
  prometheus::Counter& reviews = counters("tilebout_reviews_total", "Reviews computed.").Add({});
  prometheus::Counter& reviewed_moves =
      counters("tilebout_reviewed_moves_total", "Moves in the reviews computed.").Add({});
  prometheus::Histogram& review_time =
      times("tilebout_review_seconds", "From queueing a review to having computed it.",
            {0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600});

  prometheus::Gauge& tournaments_open = gauge("tilebout_tournaments_open", "Not yet started.");
  prometheus::Gauge& tournaments_running = gauge("tilebout_tournaments_running", "Being played.");
  prometheus::Gauge& entrants =
      gauge("tilebout_tournament_entrants", "In the open and the running tournaments.");
  Counters& tournaments_ended =
      counters("tilebout_tournaments_ended_total", "Ended tournaments, by their last state.");
  prometheus::Counter& tournaments_finished = tournaments_ended.Add({{"state", "finished"}});
  prometheus::Counter& tournaments_cancelled = tournaments_ended.Add({{"state", "cancelled"}});
  prometheus::Counter& tournament_write_failures =
      counters("tilebout_tournament_write_failures_total", "Changes that could not be stored.")
          .Add({});

  prometheus::Gauge& runs_live = gauge("tilebout_runs_live", "Solo runs whose player is here.");
  prometheus::Counter& run_moves =
      counters("tilebout_run_moves_total", "Those of the moves that were in solo runs.").Add({});
  Counters& run_ends =
      counters("tilebout_runs_ended_total", "Runs that ended while in play, by reason.");
  std::map<v1::RunEnd, prometheus::Counter*> runs_ended{
      {v1::RUN_END_LOCKED, &run_ends.Add({{"reason", "locked"}})},
      {v1::RUN_END_GIVEN_UP, &run_ends.Add({{"reason", "given_up"}})},
      {v1::RUN_END_TIME, &run_ends.Add({{"reason", "time"}})},
      {v1::RUN_END_DAMAGED, &run_ends.Add({{"reason", "damaged"}})}};

  prometheus::Gauge& ready = gauge("tilebout_ready", "1 while /readyz answers 200, or else 0.");
  prometheus::Gauge& start_time =
      gauge("tilebout_start_time_seconds", "When it started or joined anew, in Unix time.");
};

PrometheusMetrics::PrometheusMetrics() : series_(std::make_unique<Series>()) {
  series_->start_time.SetToCurrentTime();
}

PrometheusMetrics::~PrometheusMetrics() = default;

void PrometheusMetrics::connections_changed(int by) { series_->connections.Increment(by); }

void PrometheusMetrics::lobby_changed(std::size_t live_matches, std::size_t seekers) {
  series_->matches_live.Set(static_cast<double>(live_matches));
  series_->seekers.Set(static_cast<double>(seekers));
}

void PrometheusMetrics::move_announced(Duration since_applied) {
  series_->moves.Increment();
  series_->announce_time.Observe(in_seconds(since_applied));
}

void PrometheusMetrics::match_ended(EndReason reason) {
  series_->matches_ended.at(static_cast<std::size_t>(reason))->Increment();
}

void PrometheusMetrics::committed(Duration took) { series_->commit_time.Observe(in_seconds(took)); }

void PrometheusMetrics::commit_failed() { series_->commit_failures.Increment(); }

void PrometheusMetrics::limit_hit(Limit limit) {
  series_->limits_hit.at(static_cast<std::size_t>(limit))->Increment();
}

void PrometheusMetrics::cluster_changed(std::size_t nodes, std::size_t own_matches,
                                        std::uint32_t oldest_release) {
  series_->oldest_release.Set(oldest_release);
  series_->nodes.Set(static_cast<double>(nodes));
  series_->matches_owned.Set(static_cast<double>(own_matches));
}

void PrometheusMetrics::packet_sent(std::size_t bytes) {
  series_->bus_bytes.Increment(static_cast<double>(bytes));
}

void PrometheusMetrics::packet_lost() { series_->bus_losses.Increment(); }

void PrometheusMetrics::reviews_changed(std::size_t queued) {
  series_->reviews_queued.Set(static_cast<double>(queued));
}

void PrometheusMetrics::review_computed(std::size_t moves, Duration since_queued) {
  series_->review_time.Observe(in_seconds(since_queued));
  series_->reviews.Increment();
  series_->reviewed_moves.Increment(static_cast<double>(moves));
}

void PrometheusMetrics::tournaments_changed(TournamentCount count) {
  series_->tournaments_open.Set(static_cast<double>(count.open));
  series_->tournaments_running.Set(static_cast<double>(count.running));
  series_->entrants.Set(static_cast<double>(count.entrants));
}

void PrometheusMetrics::tournament_ended(bool cancelled) {
  (cancelled ? series_->tournaments_cancelled : series_->tournaments_finished).Increment();
}

void PrometheusMetrics::tournament_write_failed() {
  series_->tournament_write_failures.Increment();
}

void PrometheusMetrics::runs_changed(int by) { series_->runs_live.Increment(by); }

void PrometheusMetrics::run_move_announced() { series_->run_moves.Increment(); }

// The value comes from a stored row, so it may be any.
void PrometheusMetrics::run_ended(v1::RunEnd end) {
  const auto& counters = series_->runs_ended;
  counters.at(counters.contains(end) ? end : v1::RUN_END_DAMAGED)->Increment();
}

std::string PrometheusMetrics::text(bool ready) const {
  series_->ready.Set(ready ? 1 : 0);
  return prometheus::TextSerializer{}.Serialize(series_->registry.Collect());
}

}  // namespace tilebout::server::net
