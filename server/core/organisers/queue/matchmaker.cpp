#include "server/core/organisers/queue/matchmaker.hpp"

#include <algorithm>
#include <cmath>

namespace tilebout::server {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double least_reach = 100;
constexpr double regulars_deviation = 60;  // What a rating settles at with steady play.
constexpr double reach_per_extra_deviation = 2;
constexpr double reach_per_second = 60;
constexpr Seconds anyone_will_do{10};

Duration wait_to_reach(double gap, double first_reach) {
  const Seconds wait{(gap - first_reach) / reach_per_second};
  return std::chrono::ceil<Duration>(std::clamp(wait, Seconds{}, anyone_will_do));
}

}  // namespace

void Matchmaker::add(const Seeker& seeker, Instant now) {
  TILEBOUT_CHECK(!has(seeker.player));
  Entry& entry = entries_[seeker.player] = {{}, seeker.since, seeker.stood_up};
  const bool on_probation =
      !seeker.group.empty() && probation_.add(seeker.player, seeker.group, seeker.dodged_at, now);
  for (const auto& [rules, skill] : seeker.wishes) {
    const double doubt = std::max(skill.deviation - regulars_deviation, 0.0);
    entry.spots.push_back({.first_reach = least_reach + reach_per_extra_deviation * doubt});
    line_up({rules, seeker.bot, on_probation, skill.value, seeker.player, entry.spots.size() - 1},
            now);
  }
}

void Matchmaker::remove(PlayerId player, Instant now) {
  if (!has(player)) return;
  probation_.remove(player);
  for (Spot& spot : entries_.at(player).spots) step_out(spot, now);
  entries_.erase(player);
}

void Matchmaker::note_dodge(const std::string& group, Instant now) {
  for (const PlayerId player : probation_.note_dodge(group, now)) set_probation(player, true, now);
}

std::optional<Matchmaker::Pair> Matchmaker::take(Instant now) {
  while (const auto player = probation_.take_ended(now)) set_probation(*player, false, now);
  if (chances_.empty() || chances_.begin()->at > now) return std::nullopt;
  const Chance chance = *chances_.begin();
  Pair pair{chance.player, chance.neighbour,
            entries_.at(chance.player).spots[chance.wish].place->rules};
  if (entries_.at(pair.second).since < entries_.at(pair.first).since) {
    std::swap(pair.first, pair.second);
  }
  remove(pair.first, now);
  remove(pair.second, now);
  return pair;
}

std::optional<Instant> Matchmaker::next_pair_at() const {
  if (chances_.empty()) return probation_.next_end();
  return sooner(probation_.next_end(), std::optional{chances_.begin()->at});
}

void Matchmaker::line_up(const Place& place, Instant now) {
  const auto here = entries_.at(place.player).spots[place.wish].place = line_.insert(place).first;
  reconsider(here, now);
  reconsider(std::next(here), now);
  if (here != line_.begin()) reconsider(std::prev(here), now);
}

void Matchmaker::step_out(Spot& spot, Instant now) {
  if (spot.chance) chances_.erase(*spot.chance);
  const auto next = line_.erase(spot.place);
  reconsider(next, now);
  if (next != line_.begin()) reconsider(std::prev(next), now);
}

void Matchmaker::set_probation(PlayerId player, bool on_probation, Instant now) {
  for (Spot& spot : entries_.at(player).spots) {
    Place place = *spot.place;
    if (std::exchange(place.on_probation, on_probation) == on_probation) return;
    step_out(spot, now);
    line_up(place, now);
  }
}

void Matchmaker::reconsider(Line::iterator place, Instant now) {
  if (place == line_.end()) return;
  Entry& entry = entries_.at(place->player);
  Spot& spot = entry.spots[place->wish];
  if (spot.chance) chances_.erase(*spot.chance);
  spot.chance.reset();

  const auto consider = [&](const Place& neighbour) {
    if (neighbour.rules != place->rules || neighbour.bot != place->bot ||
        neighbour.on_probation != place->on_probation) {
      return;
    }
    const double gap = std::abs(neighbour.rating - place->rating);
    if (spot.chance && spot.chance->gap <= gap) return;
    // No earlier than now, so that among all who fit already the smallest gap comes first.
    const Duration wait = entry.stood_up ? Duration{} : wait_to_reach(gap, spot.first_reach);
    spot.chance =
        Chance{.at = std::max(now, entry.since + wait),
               .can_wait = !entry.stood_up,
               .gap = gap,
               .longest_since = std::min(entry.since, entries_.at(neighbour.player).since),
               .reluctance = place->wish + neighbour.wish,
               .player = place->player,
               .wish = place->wish,
               .neighbour = neighbour.player};
  };
  if (place != line_.begin()) consider(*std::prev(place));
  if (std::next(place) != line_.end()) consider(*std::next(place));
  if (spot.chance) chances_.insert(*spot.chance);
}

}  // namespace tilebout::server
