#include "server/core/matchmaker.hpp"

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
  const auto place =
      line_.insert({seeker.rules, seeker.bot, seeker.skill.value, seeker.player}).first;
  const double doubt = std::max(seeker.skill.deviation - regulars_deviation, 0.0);
  const Entry entry{place, now, least_reach + reach_per_extra_deviation * doubt};
  TILEBOUT_CHECK(entries_.emplace(seeker.player, entry).second);

  reconsider(place, now);
  reconsider(std::next(place), now);
  if (place != line_.begin()) reconsider(std::prev(place), now);
}

void Matchmaker::remove(PlayerId player, Instant now) {
  const auto node = entries_.extract(player);
  if (!node) return;
  if (node.mapped().chance) chances_.erase(*node.mapped().chance);
  const auto next = line_.erase(node.mapped().place);

  reconsider(next, now);
  if (next != line_.begin()) reconsider(std::prev(next), now);
}

std::optional<Matchmaker::Pair> Matchmaker::take(Instant now) {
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
  if (chances_.empty()) return std::nullopt;
  return chances_.begin()->at;
}

void Matchmaker::reconsider(Line::iterator place, Instant now) {
  if (place == line_.end()) return;
  Entry& entry = entries_.at(place->player);
  if (entry.chance) chances_.erase(*entry.chance);
  entry.chance.reset();

  const auto consider = [&](const Place& neighbour) {
    if (neighbour.rules != place->rules || neighbour.bot != place->bot) return;
    const double gap = std::abs(neighbour.rating - place->rating);
    if (entry.chance && entry.chance->gap <= gap) return;
    // No earlier than now, so that among all who fit already the smallest gap comes first.
    const Instant at = std::max(now, entry.since + wait_to_reach(gap, entry.first_reach));
    entry.chance = Chance{at, gap, place->player, neighbour.player};
  };
  if (place != line_.begin()) consider(*std::prev(place));
  if (std::next(place) != line_.end()) consider(*std::next(place));
  if (entry.chance) chances_.insert(*entry.chance);
}

}  // namespace tilebout::server
