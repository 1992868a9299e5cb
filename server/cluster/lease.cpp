#include "server/cluster/lease.hpp"

#include <spdlog/spdlog.h>

namespace tilebout::server::cluster {

Lease::Lease(Office& office, std::function<void(const Roll&)> on_roll)
    : office_(office),
      on_roll_(std::move(on_roll)),
      trusted_until_(office.now + trusted_for),
      next_round_(office.now) {}

// A node that the bus does not reach is of no use to its matches, and lets its lease run out.
void Lease::wake() {
  if (!next_round_ || *next_round_ > office_.now) return;
  next_round_.reset();
  const bool renewing = office_.exchange.hears_itself();
  office_.consult(
      [renewing](Registry& registry, Store& /*its*/) {
        if (renewing) registry.renew_lease();
        return registry.roll();
      },
      [this, renewing, asked_at = office_.now](const Roll& roll) {
        next_round_ = asked_at + renewal_interval;
        if (renewing) {
          trusted_until_ = asked_at + trusted_for;
          watch(roll);
        }
        on_roll_(roll);
      });
}

void Lease::give_up() {
  given_up_ = true;
  evict(office_.exchange.self(), std::nullopt);
}

void Lease::watch(const Roll& roll) {
  std::erase_if(sightings_, [&](const auto& seen) { return !roll.beats.contains(seen.first); });
  for (const auto& [node, beat] : roll.beats) {
    Sighting& seen = sightings_[node];
    if (seen.rounds == 0 || seen.beat != beat) {
      seen = {beat, office_.now};
      if (node == office_.exchange.lobby()) {
        rounds_estranged_ = office_.exchange.in_touch(node) ? 0 : rounds_estranged_ + 1;
      }
    }
    const bool run_out = ++seen.rounds > rounds_in_a_lease && office_.now >= seen.since + length;
    if (run_out && !std::exchange(seen.being_evicted, true)) {
      spdlog::warn("node {} has let its lease run out", node);
      evict(node, beat);
    }
  }
}

// Renewals go on between its steps.
void Lease::evict(NodeId node, std::optional<std::uint64_t> beat) {
  office_.consult(
      [node, beat](Registry& registry, Store& /*its*/) {
        registry.evict(node, beat);
        return registry.roll();
      },
      [this, node, beat](const Roll& roll) {
        const auto still = roll.beats.find(node);
        if (still != roll.beats.end() && (!beat || still->second == *beat)) evict(node, beat);
        on_roll_(roll);
      },
      Order::apart);
}

}  // namespace tilebout::server::cluster
