#include "client/core/notice_queue.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <system_error>

#include "client/core/failure.hpp"

namespace tilebout::client {

NoticeQueue::NoticeQueue() : event_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (event_ < 0) throw Failure{"cannot start a client: " + std::generic_category().message(errno)};
}

NoticeQueue::~NoticeQueue() { ::close(event_); }

void NoticeQueue::push(Notice notice) {
  const std::scoped_lock lock{mutex_};
  if (notices_.empty()) ::eventfd_write(event_, 1);
  notices_.push_back(std::move(notice));
}

std::optional<Notice> NoticeQueue::pop(std::chrono::milliseconds timeout) {
  if (timeout.count() > 0 && size() == 0) {
    pollfd wanted{.fd = event_, .events = POLLIN};
    ::poll(&wanted, 1, static_cast<int>(std::min<std::int64_t>(timeout.count(), INT32_MAX)));
  }
  const std::scoped_lock lock{mutex_};
  if (notices_.empty()) return std::nullopt;
  Notice notice = std::move(notices_.front());
  notices_.pop_front();
  eventfd_t count = 0;
  if (notices_.empty()) ::eventfd_read(event_, &count);
  return notice;
}

std::size_t NoticeQueue::size() const {
  const std::scoped_lock lock{mutex_};
  return notices_.size();
}

}  // namespace tilebout::client
