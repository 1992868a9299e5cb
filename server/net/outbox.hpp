#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "server/core/base/messages.hpp"
#include "server/net/unread_answers.hpp"

namespace tilebout::server::net {

// The bytes that wait to be written to one client. All that is added between two writes becomes
// one WebSocket frame. Thread-safe.
//
// Whoever adds to an empty outbox has it flushed. The connection's thread then takes from it until
// nothing is left.
class Outbox {
 public:
  // A client that lets this much pile up is not reading, and is closed.
  static constexpr std::size_t max_bytes = 512 * 1024;

  // From here on a client's requests are not read, so that it cannot overfill its own outbox. The
  // second is for what piles up behind a write that the socket has not taken yet.
  static constexpr std::size_t crowded_bytes = 32 * 1024;
  static constexpr std::size_t crowded_bytes_behind_a_write = 2 * 1024;

  // Up to this much needs no room in `UnreadAnswers`.
  static constexpr std::size_t uncounted_bytes = 8 * 1024;

  struct Added {
    bool needs_flush = false;
    bool overflowed = false;
  };

  // Call before the first `add`. From here on it also overflows when its address has no room.
  void count_in(UnreadAnswers& all, const Origin& origin, std::function<void()> close);
  void stop_counting() { account_.reset(); }

  // The first call decides. Until then it is JSON.
  void speak(wire::Form form);

  // After a `last` one, or an overflow, no more are added.
  Added add(const Announcement& announcement, bool last);

  // For the connection's thread: whole control frames or a handshake, to be taken next.
  void add_bytes(std::string_view bytes, bool last);

  // For the connection's thread. False if there was nothing, and then the next `add` needs a flush.
  [[nodiscard]] bool take(std::string& bytes);

  [[nodiscard]] bool crowded() const { return crowded_; }
  [[nodiscard]] bool sealed() const { return sealed_; }

 private:
  [[nodiscard]] bool has_room_for(std::size_t more);
  void note_taken(std::size_t bytes);
  void add_item(std::string_view item);
  void end_frame();

  std::mutex mutex_;
  std::string bytes_;
  std::size_t whole_ = 0;  // What follows is the payload so far of the next frame.
  std::size_t being_written_ = 0;
  std::size_t room_ = uncounted_bytes;
  std::unique_ptr<UnreadAnswers::Account> account_;
  std::optional<wire::Form> form_;
  bool will_be_taken_ = false;
  std::atomic<bool> spoken_ = false;
  std::atomic<bool> crowded_ = false;
  std::atomic<bool> sealed_ = false;
};

}  // namespace tilebout::server::net
