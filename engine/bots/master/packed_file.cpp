#include <zstd.h>

#include <cstring>
#include <memory>
#include <optional>

#include "engine/bots/master/packed_weights.hpp"

namespace tilebout::bots {
namespace {

constexpr std::string_view packed_magic = "tilebout network";
constexpr std::uint32_t packed_version = 1;
constexpr int compression_level = 19;
constexpr std::uint32_t section_size = 256;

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

std::size_t sections_for(std::size_t size) { return (size + section_size - 1) / section_size; }

// Where the weights stand that are not 0. It takes what says so off the front of `bytes`.
std::optional<std::vector<std::uint32_t>> take_places(std::span<const std::uint8_t>& bytes,
                                                      std::size_t sections) {
  const std::span is_used = bytes.first(sections);
  bytes = bytes.subspan(sections);
  std::vector<std::uint32_t> places;
  for (std::uint32_t section = 0; section < sections; ++section) {
    if (is_used[section] == 0) continue;
    if (bytes.size() < section_size / 8) return std::nullopt;
    for (std::uint32_t group = 0; group < section_size / 8; ++group) {
      for (unsigned present = bytes[group]; present != 0; present &= present - 1) {
        places.push_back(section * section_size + 8 * group + std::countr_zero(present));
      }
    }
    bytes = bytes.subspan(section_size / 8);
  }
  return places;
}

}  // namespace

// Like stands with like, which compresses best: a byte for each section, a bit for each weight of
// the sections in use, and then the low and the high bytes of the weights that are not 0.
std::string PackedWeights::to_bytes() const {
  const std::size_t size = block_starts_.size() * block_size;
  PackedHeading heading{.version = packed_version,
                        .weights = static_cast<std::uint32_t>(sections_for(size) * section_size),
                        .step = step_};
  packed_magic.copy(heading.magic.data(), heading.magic.size());
  std::string plain{reinterpret_cast<const char*>(&heading), sizeof heading};
  std::string bits;
  std::string low;
  std::string high;
  for (std::uint32_t start = 0; start < size; start += section_size) {
    const std::size_t weights_before = low.size();
    std::array<std::uint8_t, section_size / 8> present{};
    for (std::uint32_t i = 0; i < section_size && start + i < size; ++i) {
      const std::uint16_t code = zigzag(at(start + i));
      if (code == 0) continue;
      present.at(i / 8) |= static_cast<std::uint8_t>(1U << i % 8);
      low += static_cast<char>(code);
      high += static_cast<char>(code >> 8);
    }
    plain += static_cast<char>(low.size() > weights_before);
    if (low.size() > weights_before) bits.append(present.begin(), present.end());
  }
  plain.append(bits).append(low).append(high);

  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx};
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression_level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string bytes(ZSTD_compressBound(plain.size()), '\0');
  const std::size_t length =
      ZSTD_compress2(context.get(), bytes.data(), bytes.size(), plain.data(), plain.size());
  TILEBOUT_CHECK(ZSTD_isError(length) == 0);
  bytes.resize(length);
  return bytes;
}

Result<PackedWeights, BadWeights> PackedWeights::from_bytes(std::string_view bytes,
                                                            std::size_t size) {
  const std::size_t sections = sections_for(size);
  const auto plain_size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (plain_size < sizeof(PackedHeading) + sections ||
      plain_size > sizeof(PackedHeading) + 3 * sections * section_size) {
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
      heading.weights != sections * section_size) {
    return BadWeights{"it is not a packed network for this game"};
  }

  auto rest = std::span<const std::uint8_t>{plain}.subspan(sizeof heading);
  const auto places = take_places(rest, sections);
  if (!places || rest.size() != 2 * places->size() || !std::isfinite(heading.step) ||
      (!places->empty() && places->back() >= size)) {
    return BadWeights{"it is damaged: its parts do not add up"};
  }
  std::vector<bool> used_blocks(blocks_for(size));
  for (const std::uint32_t place : *places) used_blocks[place / block_size] = true;
  PackedWeights packed{heading.step, used_blocks};
  for (std::size_t i = 0; i < places->size(); ++i) {
    packed.at((*places)[i]) = from_zigzag(rest[i] | rest[places->size() + i] << 8);
  }
  return packed;
}

}  // namespace tilebout::bots
