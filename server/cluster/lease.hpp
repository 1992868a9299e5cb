#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>

#include "server/cluster/office.hpp"

namespace tilebout::server::cluster {

// Keeps this node in the registry, and evicts the nodes that stop doing the same.
//
// No two clocks are compared. A node trusts its lease for `trusted_for` from asking for a renewal.
// Another evicts it after seeing no renewal for `length`, in which time it made its own. So an
// outage of the database or the bus, which stops everyone's renewals, costs nobody a lease.
class Lease {
 public:
  static constexpr std::chrono::milliseconds renewal_interval{400};
  static constexpr std::chrono::seconds trusted_for{3};
  static constexpr std::chrono::seconds length{4};

  // The node joined at `office.now` or later.
  Lease(Office& office, std::function<void(const Roll&)> on_roll);

  [[nodiscard]] bool trusted() const { return !given_up_ && office_.now < trusted_until_; }

  void wake();
  [[nodiscard]] std::optional<Instant> next_wake() const { return next_round_; }

  // Whether the lobby's node has for long been alive but not to be heard, as when NATS is split.
  [[nodiscard]] bool estranged() const { return rounds_estranged_ > rounds_in_a_lease; }

  // Leaves the cluster, and so frees this node's matches at once.
  void give_up();

 private:
  static constexpr int rounds_in_a_lease = length / renewal_interval;

  struct Sighting {
    std::uint64_t beat = 0;
    Instant since{};
    int rounds = 0;
    bool being_evicted = false;
  };

  void watch(const Roll& roll);
  void evict(NodeId node, std::optional<std::uint64_t> beat);

  Office& office_;
  std::function<void(const Roll&)> on_roll_;
  Instant trusted_until_;
  std::optional<Instant> next_round_;  // Absent during one.
  std::map<NodeId, Sighting> sightings_;
  int rounds_estranged_ = 0;
  bool given_up_ = false;
};

}  // namespace tilebout::server::cluster
