#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>

#include "server/cluster/node_context.hpp"

namespace tilebout::server::cluster {

// Keeps this node in the registry, and evicts the nodes that stop doing the same.
//
// Invariant: a node stops trusting its lease before any other node can evict it. It trusts the
// lease for `trusted_for` from the moment at which it asked for a renewal. Another node evicts it
// only after seeing no renewal for `length`, which is longer. Each measures by its own clock, so no
// two clocks are compared.
//
// A node counts that time only while its own renewals succeed. So an outage of the database or the
// bus, which stops everyone's renewals, costs nobody a lease.
class Lease {
 public:
  static constexpr std::chrono::milliseconds renewal_interval{400};
  static constexpr std::chrono::seconds trusted_for{3};
  static constexpr std::chrono::seconds length{4};

  // The node joined at `office.now` or later.
  Lease(NodeContext& node, std::function<void(const Membership&)> on_membership);

  [[nodiscard]] bool trusted() const { return !given_up_ && node_.now < trusted_until_; }

  void wake();
  [[nodiscard]] std::optional<Instant> next_wake() const { return next_round_; }

  // Whether the lobby's node has for long been alive but not to be heard, as when NATS is split.
  [[nodiscard]] bool cut_off_from_lobby() const { return rounds_cut_off_ > rounds_in_a_lease; }

  // Leaves the cluster, and so frees this node's matches at once.
  void give_up();

 private:
  static constexpr int rounds_in_a_lease = length / renewal_interval;

  struct LastRenewal {
    std::uint64_t beat = 0;
    Instant since;
    int rounds = 0;
    bool being_evicted = false;
  };

  void watch(const Membership& membership);
  void evict(NodeId node, std::optional<std::uint64_t> beat);

  NodeContext& node_;
  std::function<void(const Membership&)> on_membership_;
  Instant trusted_until_;
  std::optional<Instant> next_round_;  // Absent during one.
  std::map<NodeId, LastRenewal> last_renewals_;
  int rounds_cut_off_ = 0;
  bool given_up_ = false;
};

}  // namespace tilebout::server::cluster
