#include "client/console/lobby_crowd.hpp"

#include <fmt/format.h>

#include "client/core/fetch.hpp"
#include "proto/convert.hpp"

namespace tilebout::console {

void CrowdPoll::update(Instant now) {
  if (answer_.valid()) {
    if (answer_.wait_for(std::chrono::seconds{}) != std::future_status::ready) return;
    crowd_ = answer_.get();
    answered_at_ = now;
  }
  if (now < answered_at_ + interval) return;
  answer_ = std::async(std::launch::async, [this]() -> std::optional<v1::Crowd> {
    try {
      return client::fetch<v1::Crowd>(server_, "activity", stop_.get_token());
    } catch (const client::Failure&) {
      return std::nullopt;  // The lobby does without, as it must on a server of version 0.1.
    }
  });
}

std::optional<v1::Crowd> CrowdPoll::crowd(Instant now) const {
  return now < answered_at_ + 3 * interval ? crowd_ : std::nullopt;
}

void add_crowd(TextRows& rows, const v1::Crowd& crowd) {
  std::vector<std::string> playing;
  std::vector<std::string> waiting;
  for (const v1::Crowd::InMode& count : crowd.modes()) {
    const auto mode = wire::mode_from(count.mode());
    if (!mode) continue;
    playing.push_back(fmt::format("{} {}", traits_of(*mode).name, count.playing()));
    waiting.push_back(fmt::format("{} {}", traits_of(*mode).name, count.waiting()));
  }
  playing.push_back(fmt::format("solo {}", crowd.in_runs()));
  rows.push_back({{fmt::format("People playing: {}", fmt::join(playing, ", "))}, Need::hint});
  rows.push_back({{fmt::format("In the queue: {}", fmt::join(waiting, ", "))}, Need::hint});
}

std::string waiting_elsewhere(const v1::Crowd& crowd, const Terms& terms) {
  for (const v1::Crowd::InMode& count : crowd.modes()) {
    const auto mode = wire::mode_from(count.mode());
    if (mode && count.waiting() > 0 && !terms.has(count.mode())) {
      return fmt::format("Somebody is waiting for a {}", traits_of(*mode).name);
    }
  }
  return {};
}

}  // namespace tilebout::console
