#pragma once

#include <chrono>
#include <deque>
#include <mutex>
#include <optional>

#include "client/core/client.hpp"

namespace tilebout::client {

// Carries notices from the connection's thread to the caller's. Not public.
class NoticeQueue {
 public:
  NoticeQueue();
  NoticeQueue(const NoticeQueue&) = delete;
  NoticeQueue& operator=(const NoticeQueue&) = delete;
  ~NoticeQueue();

  void push(Notice notice);
  [[nodiscard]] std::optional<Notice> pop(std::chrono::milliseconds timeout);
  [[nodiscard]] std::size_t size() const;

  // Readable while the queue is not empty.
  [[nodiscard]] int descriptor() const { return event_; }

 private:
  int event_;
  mutable std::mutex mutex_;
  std::deque<Notice> notices_;
};

}  // namespace tilebout::client
