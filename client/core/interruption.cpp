#include "client/core/interruption.hpp"

#include <atomic>

namespace tilebout::client {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has no argument.
std::atomic<bool> interrupted = false;

void note_signal(int number) {
  if (number != SIGPIPE) interrupted = true;
}

}  // namespace

Interruption::Interruption() {
  interrupted = false;
  for (std::size_t i = 0; i < signals.size(); ++i) {
    struct sigaction action {};
    action.sa_handler = note_signal;
    action.sa_flags = static_cast<int>(SA_RESTART | (signals.at(i) == SIGINT ? SA_RESETHAND : 0));
    ::sigaction(signals.at(i), &action, &before_.at(i));
  }
}

Interruption::~Interruption() {
  for (std::size_t i = 0; i < signals.size(); ++i)
    ::sigaction(signals.at(i), &before_.at(i), nullptr);
}

bool Interruption::came() { return interrupted; }

}  // namespace tilebout::client
