#include "server/core/organisers/all.hpp"

#include "server/core/lobby/lobby.hpp"
#include "server/core/organisers/challenge/challenge_organiser.hpp"
#include "server/core/organisers/house.hpp"
#include "server/core/organisers/preferences.hpp"
#include "server/core/organisers/queue/queue_organiser.hpp"
#include "server/core/organisers/rematch.hpp"
#include "server/core/organisers/series/series_organiser.hpp"
#include "server/core/organisers/tournament/damage.hpp"
#include "server/core/organisers/tournament/tournament_organiser.hpp"

namespace tilebout::server {
namespace {

std::vector<std::unique_ptr<Organiser>> all_organisers(LobbyContext& lobby) {
  auto followed_series = std::make_unique<FollowedSeries>(lobby);
  auto series = std::make_unique<SeriesOrganiser>(lobby, *followed_series);
  MatchOpener& match_or_series = *series;

  std::vector<std::unique_ptr<Organiser>> all;
  all.push_back(std::move(series));
  all.push_back(std::make_unique<TournamentOrganiser>(lobby, *followed_series));
  all.push_back(std::move(followed_series));
  all.push_back(std::make_unique<QueueOrganiser>(lobby));
  all.push_back(std::make_unique<HouseOrganiser>(lobby, match_or_series));
  all.push_back(std::make_unique<ChallengeOrganiser>(lobby, match_or_series));
  all.push_back(std::make_unique<RematchOrganiser>(lobby, match_or_series));
  all.push_back(std::make_unique<Preferences>(lobby));
  return all;
}

}  // namespace

std::unique_ptr<Actor<LobbyMessage>> make_lobby(const Context& context, Rooms& rooms) {
  return std::make_unique<Lobby>(context, rooms, all_organisers);
}

std::optional<std::string> damage_in_tournament(const StoredTournament& rows) {
  return tournament::damage_in(rows);
}

}  // namespace tilebout::server
