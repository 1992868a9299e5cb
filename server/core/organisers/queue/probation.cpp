#include "server/core/organisers/queue/probation.hpp"

#include <limits>

namespace tilebout::server {

bool Probation::add(PlayerId seeker, const std::string& group, std::optional<Instant> dodged_at,
                    Instant now) {
  entries_[seeker] = {group, now, now};
  by_group_.emplace(group, seeker);
  if (dodged_at == dodges_.last_of(group)) return false;
  return extend(seeker, now + std::min(dodges_.wait_left(group, now), length_), now);
}

void Probation::remove(PlayerId seeker) {
  const auto entry = entries_.extract(seeker);
  if (!entry) return;
  by_group_.erase({entry.mapped().group, seeker});
  by_end_.erase({entry.mapped().until, seeker});
}

// However often its neighbours dodge, no seek is on probation for more than twice the length.
std::vector<PlayerId> Probation::note_dodge(const std::string& group, Instant now) {
  dodges_.note(group, now);
  std::vector<PlayerId> affected;
  const PlayerId lowest{std::numeric_limits<std::int64_t>::min()};
  for (auto next = by_group_.lower_bound({group, lowest});
       next != by_group_.end() && next->first == group; ++next) {
    const PlayerId seeker = next->second;
    const Instant until = std::min(now, entries_.at(seeker).since + length_) + length_;
    if (extend(seeker, until, now)) affected.push_back(seeker);
  }
  return affected;
}

std::optional<PlayerId> Probation::take_ended(Instant now) {
  if (by_end_.empty() || by_end_.begin()->first > now) return std::nullopt;
  return by_end_.extract(by_end_.begin()).value().second;
}

std::optional<Instant> Probation::next_end() const {
  if (by_end_.empty()) return std::nullopt;
  return by_end_.begin()->first;
}

bool Probation::extend(PlayerId seeker, Instant until, Instant now) {
  if (until <= now) return false;
  by_end_.erase({std::exchange(entries_.at(seeker).until, until), seeker});
  by_end_.emplace(until, seeker);
  return true;
}

}  // namespace tilebout::server
