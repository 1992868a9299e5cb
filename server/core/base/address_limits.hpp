#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "server/core/base/metrics.hpp"
#include "server/core/base/token_bucket.hpp"

namespace tilebout::server {

// Where a client comes from: an IPv4 address or an IPv6 /64.
struct Origin {
  std::string address;
  bool trusted = false;
};

// What an address may do only so often.
enum class Allowance : std::uint8_t {
  new_name,
  wrong_token,
  wrong_code,
  http_request,
  run_lookup,  // Opening a slot, or taking over a guest's runs.
  new_run,
  new_runner,  // A guest's first run.
  new_tournament,
  tournament_entry,
  new_review,
  account_change
};
inline constexpr std::size_t kinds_of_allowance = static_cast<int>(Allowance::account_change) + 1;

// What is slowed down, and never refused, when an address does too much of it.
enum class Work : std::uint8_t { connecting, answering, reading_messages };

// What an address may have only so many of. A connection is an HTTP one until it is a WebSocket.
enum class Holding : std::uint8_t { http_connection, connection };

// Counts against its address until the last copy is gone.
using Claim = std::shared_ptr<const void>;

// Thread-safe. Must outlive its claims.
class AddressLimits {
 public:
  // Past this many, the addresses that hold nothing are forgotten.
  static constexpr std::size_t max_addresses = 200'000;

  static constexpr std::chrono::seconds longest_pause{2};

  // 0 lifts every limit.
  AddressLimits(int max_per_address, Metrics& metrics);

  // Null when the address has as many as it may.
  [[nodiscard]] Claim claim(const Origin& origin, Holding holding, Instant now);

  // Both give zero if the address has the allowance, and otherwise the time until it has.
  Duration spend(const Origin& origin, Allowance allowance, Instant now);
  [[nodiscard]] Duration peek(const Origin& origin, Allowance allowance, Instant now);

  // Counts that many units of work, and returns how long the connection should pause for them.
  [[nodiscard]] Duration pace(const Origin& origin, Work work, int units, Instant now);

  [[nodiscard]] bool exempt(const Origin& origin) const;
  [[nodiscard]] std::size_t addresses() const;

 private:
  struct Use {
    std::array<int, 2> held{};
    std::array<TokenBucket, kinds_of_allowance> buckets{};
    std::array<TokenBucket, 3> paces{};
  };

  Duration wait_for(const Origin& origin, Allowance allowance, bool take, Instant now);
  Use& use_of(const std::string& address, Instant now);

  int max_per_address_;
  Metrics& metrics_;
  mutable std::mutex mutex_;
  std::unordered_map<std::string, Use> uses_;
  int last_slot_ = 0;
  Instant next_sweep_ = Instant::min();
};

}  // namespace tilebout::server
