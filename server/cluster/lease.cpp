#include "server/cluster/lease.hpp"

#include <spdlog/spdlog.h>

namespace tilebout::server::cluster {

Lease::Lease(NodeContext& node, std::function<void(const Membership&)> on_membership)
    : node_(node),
      on_membership_(std::move(on_membership)),
      trusted_until_(node.now + trusted_for),
      next_round_(node.now) {}

// A node that the bus does not reach is of no use to its matches, and lets its lease run out.
void Lease::wake() {
  if (!next_round_ || *next_round_ > node_.now) return;
  next_round_.reset();
  const bool renewing = node_.peers.hears_itself();
  node_.transact(
      [renewing](NodeRegistry& registry, Store& /*its*/) {
        if (renewing) registry.renew_lease();
        return registry.membership();
      },
      [this, renewing, asked_at = node_.now](const Membership& membership) {
        next_round_ = asked_at + renewal_interval;
        if (renewing) {
          trusted_until_ = asked_at + trusted_for;
          watch(membership);
        }
        on_membership_(membership);
      });
}

void Lease::give_up() {
  given_up_ = true;
  evict(node_.peers.self(), std::nullopt);
}

void Lease::watch(const Membership& membership) {
  std::erase_if(last_renewals_,
                [&](const auto& seen) { return !membership.beats.contains(seen.first); });
  for (const auto& [node, beat] : membership.beats) {
    LastRenewal& seen = last_renewals_[node];
    if (seen.rounds == 0 || seen.beat != beat) {
      seen = {beat, node_.now};
      if (node == node_.peers.lobby()) {
        rounds_cut_off_ = node_.peers.in_touch(node) ? 0 : rounds_cut_off_ + 1;
      }
    }
    const bool run_out = ++seen.rounds > rounds_in_a_lease && node_.now >= seen.since + length;
    if (run_out && !std::exchange(seen.being_evicted, true)) {
      spdlog::warn("node {} has let its lease run out", node);
      evict(node, beat);
    }
  }
}

// An eviction can take several commits, and this node renews its own lease between them.
void Lease::evict(NodeId node, std::optional<std::uint64_t> beat) {
  node_.transact(
      [node, beat](NodeRegistry& registry, Store& /*its*/) {
        registry.evict(node, beat);
        return registry.membership();
      },
      [this, node, beat](const Membership& membership) {
        const auto still = membership.beats.find(node);
        if (still != membership.beats.end() && (!beat || still->second == *beat)) evict(node, beat);
        on_membership_(membership);
      },
      Order::apart);
}

}  // namespace tilebout::server::cluster
