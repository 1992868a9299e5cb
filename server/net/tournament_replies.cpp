#include "server/net/tournament_replies.hpp"

#include <algorithm>

#include "server/core/base/codes.hpp"
#include "server/core/organisers/tournament/damage.hpp"
#include "server/core/organisers/tournament/views.hpp"
#include "server/net/standings_csv.hpp"

namespace tilebout::server::net {
namespace {

Result<StoredTournament, HttpReply> read_tournament(const std::string& id, StoreReader& reader) {
  std::optional<StoredTournament> stored = reader.tournament(codes::tidy(id));
  if (!stored) return not_found("there is no such tournament");
  if (const auto damage = tournament::damage_in(*stored)) {
    return not_found("the record of that tournament is damaged: " + *damage);
  }
  return std::move(*stored);
}

bool is_asked_for(const stored::PairingRow& pairing, const route::Pairings& asked) {
  return (!asked.round || pairing.round() == *asked.round) &&
         (!asked.entrant || std::ranges::count(pairing.entrants(), *asked.entrant) > 0);
}

}  // namespace

v1::Tournaments list_tournaments(TournamentQuery query, const ApiSources& sources) {
  const int size = query.limit++;
  std::vector<StoredTournament> page = sources.reader.tournaments(query);
  v1::Tournaments listing;
  if (cut_to_page(page, size)) listing.set_next_page(std::to_string(page.back().number));
  for (const StoredTournament& one : page) {
    if (tournament::damage_in_first_row(one)) continue;
    *listing.add_tournaments() = tournament::summary_of(one, sources.now);
  }
  return listing;
}

HttpReply look_up(const route::Tournaments& asked, const ApiSources& sources) {
  TournamentQuery query{
      .state = asked.state, .before = asked.page.before, .limit = asked.page.size};
  if (asked.player) {
    const auto account = sources.reader.account_named(*asked.player);
    if (!account) return not_found("there is no such player");
    query.player = account->id;
  }
  return found(list_tournaments(query, sources));
}

HttpReply look_up(const route::Tournament& asked, const ApiSources& sources) {
  const auto stored = read_tournament(asked.id, sources.reader);
  if (!stored) return stored.error();
  const v1::Tournament view =
      view_of(*stored, tournament::Standings::of(*stored), stored->entrants.size(), sources.now);
  if (!asked.as_csv) return found(view);
  return {.body = standings_csv(view),
          .content_type = "text/csv; charset=utf-8",
          .file_name = "tournament-" + codes::tidy(asked.id) + ".csv"};
}

HttpReply look_up(const route::Pairings& asked, const ApiSources& sources) {
  const auto stored = read_tournament(asked.id, sources.reader);
  if (!stored) return stored.error();
  const tournament::Standings standings = tournament::Standings::of(*stored);
  v1::Pairings listing;
  for (std::uint32_t number = asked.from; number < stored->pairings.size(); ++number) {
    if (!is_asked_for(stored->pairings[number], asked)) continue;
    if (listing.pairings_size() == asked.size) {
      listing.set_next_page(std::to_string(number));
      break;
    }
    *listing.add_pairings() = pairing_of(*stored, standings, number);
  }
  return found(listing);
}

}  // namespace tilebout::server::net
