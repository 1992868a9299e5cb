#include "client/load/latencies.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tilebout::load {
namespace {

// A bucket is a time's highest eight bits, after 128 buckets for each bit that was dropped.
constexpr int kept_bits = 8;
constexpr std::size_t buckets_per_doubling = 128;

}  // namespace

void Latencies::add(std::chrono::microseconds time) {
  const auto micros = static_cast<std::uint64_t>(std::max<std::int64_t>(time.count(), 0));
  const int dropped = std::max(static_cast<int>(std::bit_width(micros)) - kept_bits, 0);
  const std::size_t bucket = dropped * buckets_per_doubling + (micros >> dropped);
  if (bucket >= buckets_.size()) buckets_.resize(bucket + 1);
  ++buckets_[bucket];
  ++count_;
}

std::chrono::microseconds Latencies::percentile(double share) const {
  const double wanted = std::max(std::ceil(share * static_cast<double>(count_)), 1.0);
  std::uint64_t seen = 0;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    seen += buckets_[bucket];
    if (static_cast<double>(seen) < wanted) continue;
    const std::size_t dropped = std::max<std::size_t>(bucket / buckets_per_doubling, 1) - 1;
    return std::chrono::microseconds{((bucket - dropped * buckets_per_doubling + 1) << dropped) -
                                     1};
  }
  return {};
}

}  // namespace tilebout::load
