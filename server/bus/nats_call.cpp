#include "server/bus/nats_call.hpp"

#include <mutex>

namespace tilebout::server::bus {
namespace {

// Of the whole process, as the library's threads are. The oldest is first.
struct CallsUnderWay {
  std::mutex mutex;
  std::list<NatsCall::Wait> waits;
};

CallsUnderWay& calls_under_way() {
  static CallsUnderWay calls;
  return calls;
}

}  // namespace

NatsCall::NatsCall(std::string_view purpose) {
  CallsUnderWay& calls = calls_under_way();
  const std::scoped_lock lock{calls.mutex};
  wait_ = calls.waits.insert(calls.waits.end(), Wait{purpose});
}

NatsCall::~NatsCall() {
  CallsUnderWay& calls = calls_under_way();
  const std::scoped_lock lock{calls.mutex};
  calls.waits.erase(wait_);
}

std::optional<NatsCall::Wait> NatsCall::pass(std::chrono::milliseconds time) {
  CallsUnderWay& calls = calls_under_way();
  const std::scoped_lock lock{calls.mutex};
  for (Wait& wait : calls.waits) wait.length += time;
  return calls.waits.empty() ? std::nullopt : std::optional{calls.waits.front()};
}

}  // namespace tilebout::server::bus
