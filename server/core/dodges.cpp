#include "server/core/dodges.hpp"

#include <algorithm>

namespace tilebout::server {

void Dodges::note(PlayerId player, Instant now) {
  while (!by_age_.empty() &&
         (by_age_.begin()->first + forgiven_after <= now || by_age_.size() >= max_remembered)) {
    records_.erase(by_age_.begin()->second);
    by_age_.erase(by_age_.begin());
  }
  const auto [entry, is_first] = records_.try_emplace(player, Record{now, first_wait});
  Record& record = entry->second;
  if (!is_first) {
    by_age_.erase({record.at, player});
    record = {now, std::min<Duration>(2 * record.wait, longest_wait)};
  }
  by_age_.emplace(now, player);
}

Duration Dodges::wait_left(PlayerId player, Instant now) const {
  const auto found = records_.find(player);
  if (found == records_.end()) return {};
  return std::max(found->second.at + found->second.wait - now, Duration{});
}

}  // namespace tilebout::server
