#include "server/core/organisers/tournament/directory.hpp"

#include <algorithm>

namespace tilebout::server::tournament {

LiveTournament& Directory::add(StoredTournament tournament) {
  const std::string id = tournament.id;
  hosted_[tournament.host.id].insert(id);
  lobby_.players.status_changed(tournament.host.id);
  for (const StoredEntrant& entrant : tournament.entrants) {
    if (entrant.row.state() != v1::ENTRANT_STATE_UNSPECIFIED) note_entry(entrant.player, id);
  }
  step_soon(id);
  const auto added = std::make_shared<LiveTournament>(
      lobby_, followed_series_, std::move(tournament),
      [this, id](PlayerId player) { return is_in_an_event_besides(id, player); },
      [this, id] { step_soon(id); });
  return *(tournaments_[id] = added);
}

void Directory::wake() {
  bool stepped = false;
  while (const auto id = steps_.take_due(lobby_.now)) {
    stepped = true;
    const std::shared_ptr<LiveTournament> tournament = tournaments_.at(*id);
    const std::optional<Instant> next = tournament->step();
    if (tournament->can_be_forgotten()) {
      forget(tournament->draft());
    } else if (next && !steps_.has(*id)) {
      steps_.set(*id, *next);
    }
  }
  // Whatever a tournament stores is followed by a step.
  if (stepped) lobby_.context.metrics.tournaments_changed(count());
}

TournamentCount Directory::count() const {
  TournamentCount count;
  for (const auto& [id, tournament] : tournaments_) {
    const StoredTournament& stored = tournament->stored();
    if (stored.is_over()) continue;
    ++(stored.state == v1::TOURNAMENT_STATE_OPEN ? count.open : count.running);
    count.entrants += stored.entrants.size();
  }
  return count;
}

LiveTournament* Directory::find(const std::string& id) const {
  const auto found = tournaments_.find(id);
  return found == tournaments_.end() ? nullptr : found->second.get();
}

std::vector<LiveTournament*> Directory::all() const {
  std::vector<LiveTournament*> found;
  found.reserve(tournaments_.size());
  for (const auto& [id, tournament] : tournaments_) found.push_back(tournament.get());
  return found;
}

std::vector<LiveTournament*> Directory::hosted_by(PlayerId host) const {
  return look_up(hosted_, host);
}

std::vector<LiveTournament*> Directory::entered_by(PlayerId player) const {
  return look_up(entered_, player);
}

void Directory::follow(PlayerId player, LiveTournament& tournament) {
  unfollow(player);
  following_[player] = tournament.draft().id;
  tournament.feed().add_follower(player);
  lobby_.players.status_changed(player);
}

void Directory::unfollow(PlayerId player) {
  const auto ended = following_.extract(player);
  if (!ended) return;
  find(ended.mapped())->feed().remove_follower(player);
  lobby_.players.status_changed(player);
}

const std::string* Directory::followed_by(PlayerId player) const {
  const auto found = following_.find(player);
  return found == following_.end() ? nullptr : &found->second;
}

void Directory::erase(ByPlayer& index, PlayerId player, const std::string& id) {
  const auto found = index.find(player);
  if (found == index.end()) return;
  found->second.erase(id);
  if (found->second.empty()) index.erase(found);
}

std::vector<LiveTournament*> Directory::look_up(const ByPlayer& index, PlayerId player) const {
  std::vector<LiveTournament*> found;
  if (const auto ids = index.find(player); ids != index.end()) {
    for (const std::string& id : ids->second) found.push_back(find(id));
  }
  return found;
}

bool Directory::is_in_an_event_besides(const std::string& id, PlayerId player) const {
  return lobby_.is_engaged(player, &organiser_) ||
         std::ranges::any_of(entered_by(player), [&](LiveTournament* other) {
           const LivePairing* pairing = other->pairing_of(player);
           return other->draft().id != id && pairing != nullptr && pairing->has_begun();
         });
}

void Directory::forget(const StoredTournament& tournament) {
  erase(hosted_, tournament.host.id, tournament.id);
  for (const StoredEntrant& entrant : tournament.entrants) {
    forget_entry(entrant.player, tournament.id);
    lobby_.players.status_changed(entrant.player);
  }
  std::erase_if(following_, [&](const auto& one) { return one.second == tournament.id; });
  steps_.clear(tournament.id);
  tournaments_.erase(tournament.id);
}

}  // namespace tilebout::server::tournament
