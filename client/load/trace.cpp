#include "client/load/trace.hpp"

#include <fmt/format.h>

#include "client/core/failure.hpp"

namespace tilebout::load {

Trace::Trace(std::string path)
    : path_(std::move(path)),
      to_unix_time_(std::chrono::system_clock::now().time_since_epoch() -
                    Clock::now().time_since_epoch()) {
  file_.open(path_);
  file_ << "event,at_us,took_us\n";
  require_written();
}

void Trace::answer(Clock::time_point due, Clock::time_point answered) {
  add("answer", due, answered - due);
}

void Trace::start() { add("start", Clock::now(), {}); }

void Trace::finish() {
  file_.close();
  require_written();
}

void Trace::add(std::string_view event, Clock::time_point at, Clock::duration took) {
  constexpr std::chrono::microseconds unit{1};
  file_ << fmt::format("{},{},{}\n", event, (at.time_since_epoch() + to_unix_time_) / unit,
                       took / unit);
}

void Trace::require_written() const {
  if (!file_) throw client::Failure{"cannot write " + path_};
}

}  // namespace tilebout::load
