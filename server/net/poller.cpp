#include "server/net/poller.hpp"

#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <span>

#include "server/core/base/startup_error.hpp"

namespace tilebout::server::net {
namespace {

constexpr std::size_t most_sockets_in_a_look = 256;

int or_startup_error(int result) {
  if (result >= 0) return result;
  throw StartupError{"cannot watch sockets: " + std::generic_category().message(errno)};
}

void serve_in_turn(std::span<const epoll_event> events) {
  for (const epoll_event& event : events) {
    const bool ended = (event.events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR)) != 0;
    static_cast<Poller::Watcher*>(event.data.ptr)
        ->on_ready(ended || (event.events & EPOLLIN) != 0, ended);
  }
}

}  // namespace

Poller::Poller(const Executor& executor, const Ticks& ticks, AroundLook around_look)
    : ticks_(ticks),
      around_look_(std::move(around_look)),
      timer_(executor),
      gate_(executor, or_startup_error(::epoll_create1(EPOLL_CLOEXEC))),
      sockets_(or_startup_error(::epoll_create1(EPOLL_CLOEXEC))) {
  epoll_event closed{};
  or_startup_error(::epoll_ctl(gate_.native_handle(), EPOLL_CTL_ADD, sockets_, &closed));
  await_sockets();
}

Poller::~Poller() { ::close(sockets_); }

bool Poller::watch(int socket, Watcher& watcher) const {
  epoll_event event{EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, {.ptr = &watcher}};
  return ::epoll_ctl(sockets_, EPOLL_CTL_ADD, socket, &event) == 0;
}

void Poller::forget(int socket) const { ::epoll_ctl(sockets_, EPOLL_CTL_DEL, socket, nullptr); }

void Poller::look() {
  const Clock::time_point this_tick = ticks_.start_after(Clock::now());
  if (std::exchange(counted_tick_, this_tick) != this_tick) served_in_tick_ = 0;

  std::array<epoll_event, most_sockets_in_a_look> room;
  const auto events =
      std::span{room}.first(std::max(::epoll_wait(sockets_, room.data(), room.size(), 0), 0));
  if (!events.empty()) around_look_([&events] { serve_in_turn(events); });
  served_in_tick_ += events.size();

  if (events.size() == room.size()) return asio::post(timer_.get_executor(), [this] { look(); });
  served_in_tick_ > Ticks::work_of_one_match ? await_tick() : await_sockets();
}

void Poller::await_tick() {
  set_gate(false);
  timer_.expires_at(ticks_.start_after(Clock::now()));
  timer_.async_wait([this](ErrorCode cancelled) {
    if (!cancelled) look();
  });
}

void Poller::await_sockets() {
  set_gate(true);
  gate_.async_wait(asio::posix::descriptor_base::wait_read, [this](ErrorCode cancelled) {
    if (!cancelled) look();
  });
}

void Poller::set_gate(bool open) {
  if (std::exchange(gate_is_open_, open) == open) return;
  epoll_event event{open ? std::uint32_t{EPOLLIN} : 0};
  ::epoll_ctl(gate_.native_handle(), EPOLL_CTL_MOD, sockets_, &event);
}

}  // namespace tilebout::server::net
