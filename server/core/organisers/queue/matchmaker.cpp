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
  const double doubt = std::max(seeker.skill.deviation - regulars_deviation, 0.0);
  const Entry entry{{}, now, least_reach + reach_per_extra_deviation * doubt, seeker.stood_up};
  TILEBOUT_CHECK(entries_.emplace(seeker.player, entry).second);
  const bool on_probation =
      !seeker.group.empty() && probation_.add(seeker.player, seeker.group, seeker.dodged_at, now);
  line_up({seeker.rules, seeker.bot, on_probation, seeker.skill.value, seeker.player}, now);
}

void Matchmaker::remove(PlayerId player, Instant now) {
  const auto node = entries_.extract(player);
  if (!node) return;
  probation_.remove(player);
  step_out(node.mapped(), now);
}

void Matchmaker::note_dodge(const std::string& group, Instant now) {
  for (const PlayerId player : probation_.note_dodge(group, now)) set_probation(player, true, now);
}

std::optional<Matchmaker::Pair> Matchmaker::take(Instant now) {
  while (const auto player = probation_.take_ended(now)) set_probation(*player, false, now);
  if (chances_.empty() || chances_.begin()->at > now) return std::nullopt;
  const Chance chance = *chances_.begin();
  Pair pair{chance.player, chance.neighbour, entries_.at(chance.player).place->rules};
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
  const auto here = entries_.at(place.player).place = line_.insert(place).first;
  reconsider(here, now);
  reconsider(std::next(here), now);
  if (here != line_.begin()) reconsider(std::prev(here), now);
}

void Matchmaker::step_out(Entry& entry, Instant now) {
  if (entry.chance) chances_.erase(*entry.chance);
  const auto next = line_.erase(entry.place);
  reconsider(next, now);
  if (next != line_.begin()) reconsider(std::prev(next), now);
}

void Matchmaker::set_probation(PlayerId player, bool on_probation, Instant now) {
  Entry& entry = entries_.at(player);
  Place place = *entry.place;
  if (std::exchange(place.on_probation, on_probation) == on_probation) return;
  step_out(entry, now);
  line_up(place, now);
}

void Matchmaker::reconsider(Line::iterator place, Instant now) {
  if (place == line_.end()) return;
  Entry& entry = entries_.at(place->player);
  if (entry.chance) chances_.erase(*entry.chance);
  entry.chance.reset();

  const auto consider = [&](const Place& neighbour) {
    if (neighbour.rules != place->rules || neighbour.bot != place->bot ||
        neighbour.on_probation != place->on_probation) {
      return;
    }
    const double gap = std::abs(neighbour.rating - place->rating);
    if (entry.chance && entry.chance->gap <= gap) return;
    // No earlier than now, so that among all who fit already the smallest gap comes first.
    const Duration wait = entry.stood_up ? Duration{} : wait_to_reach(gap, entry.first_reach);
    entry.chance = Chance{std::max(now, entry.since + wait), !entry.stood_up, gap, place->player,
                          neighbour.player};
  };
  if (place != line_.begin()) consider(*std::prev(place));
  if (std::next(place) != line_.end()) consider(*std::next(place));
  if (entry.chance) chances_.insert(*entry.chance);
}

}  // namespace tilebout::server
