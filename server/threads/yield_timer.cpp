#include "server/threads/yield_timer.hpp"

#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <mutex>

#include "engine/check.hpp"

namespace tilebout::server {
namespace {

// Nothing else here uses it, and debuggers pass it on in silence.
constexpr int yield_signal = SIGURG;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has no argument.
thread_local std::atomic<const YieldTimer*> threads_yield_timer = nullptr;

std::chrono::nanoseconds time_by(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

}  // namespace

YieldTimer::YieldTimer()
    : began_(time_by(CLOCK_MONOTONIC)), cpu_time_before_(time_by(CLOCK_THREAD_CPUTIME_ID)) {
  TILEBOUT_CHECK(threads_yield_timer == nullptr);
  static std::once_flag handler_set;
  std::call_once(handler_set, [] {
    struct sigaction action {};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    ::sigaction(yield_signal, &action, nullptr);
  });

  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = yield_signal;
  event._sigev_un._tid = ::gettid();
  timer_t timer{};
  if (::timer_create(CLOCK_MONOTONIC, &event, &timer) != 0) return;
  timer_ = timer;
  threads_yield_timer = this;
  arm();
}

YieldTimer::~YieldTimer() {
  threads_yield_timer = nullptr;
  if (timer_) ::timer_delete(*timer_);
}

// The timer is set anew after each yield, so that the work has a whole interval however long the
// other threads took.
void YieldTimer::on_signal(int /*number*/) {
  const YieldTimer* self = threads_yield_timer;
  if (self == nullptr) return;
  const int saved_errno = errno;
  if (may_yield(time_by(CLOCK_THREAD_CPUTIME_ID) - self->cpu_time_before_,
                time_by(CLOCK_MONOTONIC) - self->began_)) {
    ::sched_yield();
  }
  self->arm();
  errno = saved_errno;
}

void YieldTimer::arm() const {
  const itimerspec once{.it_value = {0, std::chrono::nanoseconds{interval}.count()}};
  ::timer_settime(*timer_, 0, &once, nullptr);
}

}  // namespace tilebout::server
