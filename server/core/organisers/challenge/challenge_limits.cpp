#include "server/core/organisers/challenge/challenge_limits.hpp"

#include <algorithm>

namespace tilebout::server {

void ChallengeLimits::note_challenge(const std::string& pair, Instant now) {
  renewed(pair, now).challenges.take(pace, now);
}

void ChallengeLimits::note_decline(const std::string& pair, Instant now) {
  Record& record = renewed(pair, now);
  record.declined_at = now;
  record.wait = std::clamp<Duration>(2 * record.wait, first_wait, longest_wait);
}

void ChallengeLimits::forget(const std::string& pair) {
  records_.erase(pair);
  expiries_.clear(pair);
}

Duration ChallengeLimits::wait_for_pace(const std::string& pair, Instant now) const {
  const auto found = records_.find(pair);
  return found == records_.end() ? Duration{} : found->second.challenges.wait(pace, now);
}

Duration ChallengeLimits::wait_after_decline(const std::string& pair, Instant now) const {
  const auto found = records_.find(pair);
  if (found == records_.end() || found->second.wait == Duration{}) return {};
  return std::max(found->second.declined_at + found->second.wait - now, Duration{});
}

// When there is no room, the oldest is forgotten early.
ChallengeLimits::Record& ChallengeLimits::renewed(const std::string& pair, Instant now) {
  while (const auto old =
             expiries_.take_due(records_.size() < max_remembered ? now : Instant::max())) {
    records_.erase(*old);
  }
  expiries_.set(pair, now + forgotten_after);
  return records_[pair];
}

}  // namespace tilebout::server
