#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/bots/master/learned_weights.hpp"
#include "engine/bots/weights_file.hpp"

namespace tilebout::bots {

// How much of a learned network is kept.
struct Packing {
  std::size_t most_weights = 0;  // The others, which mattered least in training, become 0.
  float step = 0;                // Each is rounded to a multiple of this.
};

// A finished network's weights, as 16-bit multiples of one step. They stand in blocks, and all the
// blocks that hold only zeros share one, so a pruned network takes little memory. Any number of
// threads may use them. Not public.
class PackedWeights {
 public:
  static PackedWeights of(const LearnedWeights& learned, const Packing& packing);

  // docs/master.md has the format. The network must have `size` weights.
  static Result<PackedWeights, BadWeights> from_bytes(std::string_view bytes, std::size_t size);
  [[nodiscard]] std::string to_bytes() const;

  [[nodiscard]] float sum_of(Features features) const {
    std::int32_t sum = 0;
    for (const std::uint32_t index : features) sum += at(index);
    return step_ * static_cast<float>(sum);
  }

  // So that a search can take either kind of weights.
  void prefetch_sum(Features /*features*/) const {}

  [[nodiscard]] std::size_t bytes_in_memory() const;

 private:
  static constexpr std::uint32_t block_size = 32;

  static std::size_t blocks_for(std::size_t size) { return (size + block_size - 1) / block_size; }

  PackedWeights(float step, const std::vector<bool>& used_blocks);

  [[nodiscard]] std::int16_t& at(std::uint32_t index) const {
    return steps_.get()[block_starts_[index / block_size] + index % block_size];
  }

  float step_;
  std::vector<std::uint32_t> block_starts_;  // 0 for a block of zeros.
  Pages<std::int16_t> steps_;
};

}  // namespace tilebout::bots
