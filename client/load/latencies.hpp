#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

namespace tilebout::load {

// Any number of times in fixed memory, each kept to within one part in 128.
class Latencies {
 public:
  void add(std::chrono::microseconds time);

  [[nodiscard]] std::uint64_t count() const { return count_; }

  // The time that this share of them, from 0 to 1, does not exceed. Rounded up, and 0 with none.
  [[nodiscard]] std::chrono::microseconds percentile(double share) const;

 private:
  std::vector<std::uint64_t> buckets_;
  std::uint64_t count_ = 0;
};

}  // namespace tilebout::load
