#include <zstd.h>

#include <cstring>
#include <memory>

#include "engine/bots/master/packed_weights.hpp"

namespace tilebout::bots {
namespace {

constexpr std::string_view packed_magic = "tilebout network";
constexpr std::uint32_t packed_version = 1;
constexpr int compression_level = 19;

struct PackedHeading {
  std::array<char, packed_magic.size()> magic;
  std::uint32_t version;
  std::uint32_t weights;
  float step;
};

// Small numbers of either sign become small unsigned ones.
std::uint16_t zigzag(std::int16_t number) {
  return static_cast<std::uint16_t>(number < 0 ? -2 * number - 1 : 2 * number);
}

std::int16_t from_zigzag(unsigned code) {
  return static_cast<std::int16_t>(code >> 1 ^ (0 - (code & 1)));
}

}  // namespace

// Like stands with like, which compresses best: a byte for each block, a bit for each weight of the
// blocks in use, and then the low and the high bytes of the weights that are not 0.
std::string PackedWeights::to_bytes() const {
  PackedHeading heading{.version = packed_version,
                        .weights = static_cast<std::uint32_t>(block_starts_.size() * block_size),
                        .step = step_};
  packed_magic.copy(heading.magic.data(), heading.magic.size());
  std::string plain{reinterpret_cast<const char*>(&heading), sizeof heading};
  for (const std::uint32_t start : block_starts_) plain += static_cast<char>(start != 0);
  std::string low;
  std::string high;
  for (std::size_t group = block_size; group < stored_steps(); group += 8) {
    unsigned present = 0;
    for (unsigned bit = 0; bit < 8; ++bit) {
      const std::uint16_t code = zigzag(steps_.get()[group + bit]);
      if (code == 0) continue;
      present |= 1U << bit;
      low += static_cast<char>(code);
      high += static_cast<char>(code >> 8);
    }
    plain += static_cast<char>(present);
  }
  plain.append(low).append(high);

  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx};
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression_level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string bytes(ZSTD_compressBound(plain.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), bytes.data(), bytes.size(), plain.data(), plain.size());
  TILEBOUT_CHECK(ZSTD_isError(size) == 0);
  bytes.resize(size);
  return bytes;
}

Result<PackedWeights, BadWeights> PackedWeights::from_bytes(std::string_view bytes,
                                                            std::size_t size) {
  const std::size_t blocks = blocks_for(size);
  const auto plain_size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (plain_size < sizeof(PackedHeading) + blocks ||
      plain_size > sizeof(PackedHeading) + 3 * blocks * block_size) {
    return BadWeights{"it is not a packed network for this game"};
  }
  std::vector<std::uint8_t> plain(plain_size);
  const std::size_t result =
      ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(result) != 0) {
    return BadWeights{std::string{"it is damaged: "} + ZSTD_getErrorName(result)};
  }
  PackedHeading heading;
  std::memcpy(&heading, plain.data(), sizeof heading);
  if (!std::ranges::equal(heading.magic, packed_magic) || heading.version != packed_version ||
      heading.weights != blocks * block_size) {
    return BadWeights{"it is not a packed network for this game"};
  }

  const std::span rest = std::span{plain}.subspan(sizeof heading);
  PackedWeights packed{heading.step, {rest.begin(), rest.begin() + std::ptrdiff_t(blocks)}};
  if (!packed.fill_from(rest.subspan(blocks))) {
    return BadWeights{"it is damaged: its parts do not add up"};
  }
  return packed;
}

bool PackedWeights::fill_from(std::span<const std::uint8_t> bytes) {
  const std::size_t groups = (stored_steps() - block_size) / 8;
  if (bytes.size() < groups) return false;
  std::size_t count = 0;
  for (const std::uint8_t present : bytes.first(groups)) count += std::popcount(present);
  if (bytes.size() != groups + 2 * count) return false;
  std::size_t low = groups;
  for (std::size_t group = 0; group < groups; ++group) {
    for (unsigned present = bytes[group]; present != 0; present &= present - 1, ++low) {
      steps_.get()[block_size + 8 * group + std::countr_zero(present)] =
          from_zigzag(bytes[low] | bytes[low + count] << 8);
    }
  }
  return true;
}

}  // namespace tilebout::bots
