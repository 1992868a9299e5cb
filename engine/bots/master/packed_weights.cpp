#include "engine/bots/master/packed_weights.hpp"

#include <limits>

namespace tilebout::bots {
namespace {

// How much worse the network would have judged its training without this weight.
float importance_of(const LearnedWeights& learned, std::size_t index) {
  const float weight = learned.weights()[index];
  return weight * weight * learned.errors()[2 * index + 1];
}

// Weights of this importance or less are dropped.
float pruning_level(const LearnedWeights& learned, std::size_t most_weights) {
  std::vector<float> levels;
  for (std::size_t i = 0; i < learned.weights().size(); ++i) {
    if (const float level = importance_of(learned, i); level > 0) levels.push_back(level);
  }
  if (levels.size() <= most_weights) return 0;
  const auto last_dropped = levels.end() - static_cast<std::ptrdiff_t>(most_weights) - 1;
  std::ranges::nth_element(levels, last_dropped);
  return *last_dropped;
}

}  // namespace

PackedWeights::PackedWeights(float step, const std::vector<bool>& used_blocks)
    : step_(step), block_starts_(used_blocks.size()) {
  std::uint32_t end = block_size;
  for (std::size_t block = 0; block < used_blocks.size(); ++block) {
    if (used_blocks[block]) block_starts_[block] = std::exchange(end, end + block_size);
  }
  steps_ = pages_for<std::int16_t>(end);
}

PackedWeights PackedWeights::of(const LearnedWeights& learned, const Packing& packing) {
  const float level = pruning_level(learned, packing.most_weights);
  const auto steps_of = [&](std::uint32_t index) -> std::int16_t {
    constexpr float most = std::numeric_limits<std::int16_t>::max();
    if (importance_of(learned, index) <= level) return 0;
    return static_cast<std::int16_t>(
        std::clamp(std::round(learned.weights()[index] / packing.step), -most, most));
  };
  const std::size_t size = learned.weights().size();
  std::vector<bool> used_blocks(blocks_for(size));
  for (std::uint32_t i = 0; i < size; ++i) {
    if (steps_of(i) != 0) used_blocks[i / block_size] = true;
  }
  PackedWeights packed{packing.step, used_blocks};
  for (std::uint32_t i = 0; i < size; ++i) {
    if (used_blocks[i / block_size]) packed.at(i) = steps_of(i);
  }
  return packed;
}

std::size_t PackedWeights::bytes_in_memory() const {
  return steps_.get_deleter().bytes + block_starts_.size() * sizeof(std::uint32_t);
}

}  // namespace tilebout::bots
