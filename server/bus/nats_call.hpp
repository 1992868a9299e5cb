#pragma once

#include <chrono>
#include <list>
#include <optional>
#include <string_view>

namespace tilebout::server::bus {

// Marks, for as long as it lives, a call into the NATS library that may never return. Before
// version 3.11 the library gives a TLS handshake no deadline, and during one that is part of a
// reconnection it holds the lock that all other calls need. Nothing can interrupt such a call, so
// the main thread watches for one and ends the process. Thread-safe.
class NatsCall {
 public:
  struct Wait {
    std::string_view purpose;
    std::chrono::milliseconds length{};
  };

  // As in "connecting to". It is a literal.
  explicit NatsCall(std::string_view purpose);
  NatsCall(const NatsCall&) = delete;
  NatsCall& operator=(const NatsCall&) = delete;
  ~NatsCall();

  // Adds to the length of every call that is under way, and gives the longest. The watcher counts
  // the time, since by a clock a process that was frozen would seem to have stalled.
  static std::optional<Wait> pass(std::chrono::milliseconds time);

 private:
  std::list<Wait>::iterator wait_;
};

}  // namespace tilebout::server::bus
