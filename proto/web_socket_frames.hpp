#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// As much of RFC 6455's framing as it takes to send and receive whole messages where each
// microsecond counts: the server's outbox, the load tool and the baseline relay. Not public.
namespace tilebout::wire {

enum class Opcode : std::uint8_t {
  continuation = 0,
  text = 1,
  binary = 2,
  close = 8,
  ping = 9,
  pong = 10
};

using Mask = std::array<char, 4>;

struct Frame {
  Opcode opcode;
  bool last;
  std::string_view payload;  // Still masked, if `mask` is not empty.
  std::string_view mask;
  bool extended = false;  // One of the bits that are reserved for extensions is set.
};

// What goes before the payload. With `masked`, it ends in a mask of zeros.
inline std::string frame_header(Opcode opcode, std::size_t size, bool masked) {
  const int length_bytes = size < 126 ? 0 : 2 + 6 * static_cast<int>(size > 0xffff);
  const std::size_t length_code = length_bytes == 0 ? size : 126 + length_bytes / 8;
  std::string header{static_cast<char>(0x80 | static_cast<int>(opcode)),
                     static_cast<char>((masked ? 0x80 : 0) | length_code)};
  for (int i = length_bytes; i-- > 0;) header += static_cast<char>(size >> 8 * i);
  if (masked) header.append(4, '\0');
  return header;
}

inline void append_frame(Opcode opcode, std::string_view payload, bool masked, std::string& bytes) {
  bytes.append(frame_header(opcode, payload.size(), masked)).append(payload);
}

// As a client must send it, with a mask that nobody can predict.
inline void append_masked_frame(Opcode opcode, std::string_view payload, Mask mask,
                                std::string& bytes) {
  bytes.append(frame_header(opcode, payload.size(), true));
  bytes.replace(bytes.size() - mask.size(), mask.size(), mask.data(), mask.size());
  for (std::size_t i = 0; i < payload.size(); ++i) {
    bytes += static_cast<char>(payload[i] ^ mask[i % mask.size()]);
  }
}

// Removes the first frame from `bytes`, once it is whole.
inline std::optional<Frame> take_frame(std::string_view& bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(bytes[i]); };
  std::size_t length = byte(1) & 0x7f;
  const std::size_t mask_at = length < 126 ? 2 : 4 + 6 * (length - 126);
  const std::size_t payload_at = mask_at + (byte(1) >= 0x80 ? 4 : 0);
  if (bytes.size() < payload_at) return std::nullopt;
  if (length >= 126) length = 0;
  for (std::size_t i = 2; i < mask_at; ++i) length = length << 8 | byte(i);
  if (bytes.size() - payload_at < length) return std::nullopt;

  const Frame frame{static_cast<Opcode>(byte(0) & 0x0f), byte(0) >= 0x80,
                    bytes.substr(payload_at, length), bytes.substr(mask_at, payload_at - mask_at),
                    (byte(0) & 0x70) != 0};
  bytes.remove_prefix(payload_at + length);
  return frame;
}

}  // namespace tilebout::wire
