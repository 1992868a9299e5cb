#include "server/signals.hpp"

#include <sys/time.h>
#include <unistd.h>

namespace tilebout::server {

// A full disk or a closed pipe must be an error and not a signal.
Signals::Signals() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  sigemptyset(&awaited_);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) sigaddset(&awaited_, number);
  pthread_sigmask(SIG_BLOCK, &awaited_, nullptr);
}

Signals::Heard Signals::wait(std::chrono::milliseconds limit) const {
  const timespec time{limit.count() / 1'000, limit.count() % 1'000 * 1'000'000};
  switch (::sigtimedwait(&awaited_, nullptr, &time)) {
    case SIGINT:
    case SIGTERM: return Heard::stop;
    case SIGHUP: return Heard::reload;
    case SIGUSR1: return Heard::nudge;
    default: return Heard::nothing;
  }
}

void Signals::nudge() { ::kill(::getpid(), SIGUSR1); }

void Signals::exit_within(std::chrono::milliseconds time, int status) {
  const auto succeed = +[](int /*alarm*/) { ::_exit(0); };
  const auto fail = +[](int /*alarm*/) { ::_exit(1); };
  static_cast<void>(std::signal(SIGALRM, status == 0 ? succeed : fail));
  const itimerval timer{.it_value = {time.count() / 1'000, time.count() % 1'000 * 1'000}};
  ::setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace tilebout::server
