#include "server/watchdog.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <future>
#include <thread>

#include "server/bus/nats_call.hpp"
#include "server/logging.hpp"

namespace tilebout::server {
namespace {

constexpr std::chrono::milliseconds time_between_looks{100};
constexpr std::chrono::milliseconds time_for_last_words{200};

// A call that is this old when a stop runs out of time is what held it up.
constexpr std::chrono::milliseconds suspect_nats_call{1'500};

// The reader of the log may have stalled too.
[[noreturn]] void end_process(int status, const std::string& cause) {
  Signals::exit_within(time_for_last_words, status);
  log_at_once(cause);
  ::_exit(status);
}

}  // namespace

Signals::Heard Watchdog::wait() {
  const Signals::Heard heard = signals_.wait(time_between_looks);
  if (heard == Signals::Heard::stop && !stop_by_) {
    stop_by_ = std::chrono::steady_clock::now() + longest_stop;
    // For what follows the last look: `exit` waits for the log to be written.
    Signals::exit_within(longest_stop + 2 * time_for_last_words, 0);
  }
  look(heard == Signals::Heard::nothing ? time_between_looks : std::chrono::milliseconds{});
  return heard;
}

void Watchdog::run(const std::function<void()>& work, std::optional<std::chrono::seconds> limit) {
  std::promise<void> outcome;
  std::future<void> done = outcome.get_future();
  const std::jthread worker{[&] {
    try {
      work();
      outcome.set_value();
    } catch (...) {
      outcome.set_exception(std::current_exception());
    }
    Signals::nudge();
  }};
  for (std::chrono::milliseconds waited{};
       done.wait_for(std::chrono::seconds{}) != std::future_status::ready;) {
    if (wait() == Signals::Heard::nothing) waited += time_between_looks;
    if (limit && waited > *limit) {
      end_process(1,
                  fmt::format("exiting: leaving the cluster has taken over {} s", limit->count()));
    }
  }
  done.get();
}

void Watchdog::look(std::chrono::milliseconds time_passed) {
  const auto call = bus::NatsCall::pass(time_passed);
  const bool overdue = stop_by_ && std::chrono::steady_clock::now() >= *stop_by_;
  if (call && call->length >= (overdue ? suspect_nats_call : longest_nats_call)) {
    end_process(1, fmt::format("exiting: {} NATS has been stuck for {} s, as when a TLS handshake "
                               "stalls",
                               call->purpose, call->length.count() / 1'000));
  }
  if (overdue) end_process(0, "exiting without waiting any longer for the database");
}

}  // namespace tilebout::server
