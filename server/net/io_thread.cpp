#include "server/net/io_thread.hpp"

namespace tilebout::server::net {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): each thread sets it once.
thread_local IoThread* running_here = nullptr;

}  // namespace

IoThread::IoThread(std::size_t number, const Ticks& ticks, Poller::AroundLook around_look)
    : number_(number), poller_(io_.get_executor(), ticks, std::move(around_look)) {}

IoThread* IoThread::current() { return running_here; }

// The poller always waits for something, so the loop never runs out of work.
void IoThread::start() {
  thread_ = std::jthread{[this] {
    running_here = this;
    io_.run();
  }};
}

void IoThread::stop() {
  io_.stop();
  thread_ = {};
  stopped_ = true;
}

void IoThread::clear() {
  io_.shutdown();
  flusher_.clear();
}

}  // namespace tilebout::server::net
