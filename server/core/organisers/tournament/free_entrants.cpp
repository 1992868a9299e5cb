#include "server/core/organisers/tournament/free_entrants.hpp"

#include <algorithm>

namespace tilebout::server::tournament {
namespace {

using namespace std::chrono_literals;

// It grows with the work that a look takes, too.
Duration time_between_batches(const StoredTournament& tournament) {
  return std::min<Duration>(
      20ms * tournament.row.entrants() + 40us * std::ssize(tournament.pairings), 2s);
}

}  // namespace

void FreeEntrants::rest(Number entrant) {
  rests_until_[entrant] = context_.lobby.now + context_.lobby.context.settings.pause();
}

std::optional<Presence> FreeEntrants::look(const std::function<bool(Number)>& is_paired) {
  const LobbyContext& lobby = context_.lobby;
  if (!look_at_ || *look_at_ > lobby.now) return std::nullopt;
  std::erase_if(rests_until_, [&](const auto& rest) { return rest.second <= lobby.now; });

  const StoredTournament& tournament = context_.record.draft();
  const std::map<Number, Instant> were_free = std::exchange(free_since_, {});
  Presence presence;
  for (const StoredEntrant& entrant : tournament.entrants) {
    if (!entrant.is_active() || !context_.is_present(entrant.player)) continue;
    ++presence.active;
    const Number number = entrant.number;
    if (is_paired(number) || rests_until_.contains(number) || !lobby.is_free(entrant.player))
      continue;
    const auto known = were_free.find(number);
    const Instant since = free_since_[number] =
        known != were_free.end() ? known->second : lobby.now;
    presence.free[number] = lobby.now - since;
  }

  // With no other news, a rest can end, and so can the wait of two who have just met.
  soonest_look_ = lobby.now + time_between_batches(tournament);
  const bool time_matters = presence.free.size() >= 2 || !rests_until_.empty();
  look_at_ = time_matters ? std::optional{std::max<Instant>(soonest_look_, lobby.now + 250ms)}
                          : std::nullopt;
  return presence;
}

}  // namespace tilebout::server::tournament
