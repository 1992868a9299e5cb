#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "server/core/messages.hpp"

namespace tilebout::server::net {

// What waits to be written to one client, as the bytes of its next frame. Any thread may add; the
// connection's strand takes.
class Outbox {
 public:
  // A client that lets this much pile up is not reading, and is closed.
  static constexpr std::size_t max_bytes = 512 * 1024;

  // From here on a client's requests are not read, so that it cannot overfill its own outbox.
  static constexpr std::size_t crowded_bytes = 32 * 1024;

  struct Added {
    bool wake_writer = false;
    bool overflowed = false;
  };

  enum class Next : std::uint8_t { write_frame, rest, close };

  // The first call decides. Until then it is JSON.
  void speak(wire::Form form);

  // After a `last` one, or an overflow, nothing more is added.
  Added add(const Announcement& announcement, bool last);

  // After `rest`, the next `add` asks for the writer to be woken.
  Next take(std::string& frame, wire::Form& form);

  [[nodiscard]] bool crowded() const;
  [[nodiscard]] bool sealed() const;

 private:
  mutable std::mutex mutex_;
  wire::FrameBuilder next_;
  std::optional<wire::Form> form_;
  bool writer_awake_ = false;
  bool sealed_ = false;
};

}  // namespace tilebout::server::net
