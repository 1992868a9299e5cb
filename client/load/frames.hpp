#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// As much of RFC 6455's framing as the load tool and the baseline relay need. With Beast here, the
// load would cost as much as the server that it has to outrun.
namespace tilebout::load {

enum class Opcode : std::uint8_t { text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

struct Frame {
  Opcode opcode;
  bool last;
  std::string_view payload;  // Still masked, if `mask` is not empty.
  std::string_view mask;
};

// A client must mask its frames. A mask of zeros leaves the payload as it is.
inline void append_frame(Opcode opcode, std::string_view payload, bool masked, std::string& bytes) {
  const int length_bytes =
      payload.size() < 126 ? 0 : 2 + 6 * static_cast<int>(payload.size() > 0xffff);
  const std::size_t length_code = length_bytes == 0 ? payload.size() : 126 + length_bytes / 8;
  bytes += static_cast<char>(0x80 | static_cast<int>(opcode));
  bytes += static_cast<char>((masked ? 0x80 : 0) | length_code);
  for (int i = length_bytes; i-- > 0;) bytes += static_cast<char>(payload.size() >> 8 * i);
  bytes.append(masked ? 4 : 0, '\0');
  bytes += payload;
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
                    bytes.substr(payload_at, length), bytes.substr(mask_at, payload_at - mask_at)};
  bytes.remove_prefix(payload_at + length);
  return frame;
}

}  // namespace tilebout::load
