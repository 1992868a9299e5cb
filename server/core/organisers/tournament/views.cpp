#include "server/core/organisers/tournament/views.hpp"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>

#include "proto/convert.hpp"
#include "server/core/organisers/tournament/format.hpp"
#include "server/core/organisers/tournament/settings.hpp"

namespace tilebout::server::tournament {
namespace {

v1::Tournament heading_of(const StoredTournament& tournament, WallTime now) {
  const auto timestamp = google::protobuf::util::TimeUtil::MillisecondsToTimestamp;
  const stored::TournamentRow& row = tournament.row;
  v1::Tournament view;
  view.set_id(tournament.id);
  *view.mutable_settings() = row.settings();
  *view.mutable_host() = describe(tournament.host);
  view.set_state(tournament.state);
  view.set_end(row.end());
  view.set_held(row.held_until() > 0 && !tournament.is_over());
  view.set_open_to_entry(why_closed(tournament).empty());
  view.set_entrants(row.entrants());
  view.set_round(row.round());
  view.set_rounds(rounds_of(tournament));
  view.set_revision(row.revision());
  view.set_rules_version(row.rules_version());
  *view.mutable_created_at() = timestamp(row.created_at());
  if (row.started_at() > 0) *view.mutable_started_at() = timestamp(row.started_at());
  if (row.ended_at() > 0) *view.mutable_ended_at() = timestamp(row.ended_at());
  update_countdowns(view, tournament, now);
  return view;
}

void add_current(v1::Tournament& view, const StoredTournament& tournament,
                 const Standings& standings) {
  std::vector<std::pair<std::uint32_t /*best rank*/, Number>> current;
  for (Number number = 0; number < tournament.pairings.size(); ++number) {
    const PairingRow& pairing = tournament.pairings[number];
    if (has_ended(pairing)) continue;
    current.emplace_back(std::min(standings.tallies[pairing.entrants(0)].rank,
                                  standings.tallies[pairing.entrants(1)].rank),
                         number);
  }
  view.set_unfinished(static_cast<std::uint32_t>(current.size()));
  std::ranges::sort(current);
  current.resize(std::min(current.size(), most_current_pairings));
  for (const auto& [rank, number] : current) {
    *view.add_current() = pairing_of(tournament, standings, number);
  }
}

}  // namespace

std::string why_over(v1::TournamentState state) {
  return state == v1::TOURNAMENT_STATE_CANCELLED ? "this tournament was cancelled"
                                                 : "this tournament is over";
}

std::string why_closed(const StoredTournament& tournament) {
  const Format& format = format_of(tournament);
  if (tournament.is_closed()) return why_over(tournament.state);
  if (tournament.state == v1::TOURNAMENT_STATE_RUNNING && !format.admits_late(tournament.row)) {
    return "this tournament has started, and takes no more entrants";
  }
  if (tournament.row.entrants() >= format.traits.most_entrants) {
    return fmt::format("this tournament is full: {} has at most {} entrants", format.traits.name,
                       format.traits.most_entrants);
  }
  return {};
}

Number rounds_of(const StoredTournament& tournament) {
  const stored::TournamentRow& row = tournament.row;
  if (row.started_at() > 0) return row.rounds();
  if (row.settings().rounds() > 0) return row.settings().rounds();
  const Format& format = format_of(tournament);
  return format.rounds_for(std::max(row.entrants(), format.traits.fewest_to_start));
}

v1::Player player_in(const StoredEntrant& entrant) {
  return describe(Account{.id = entrant.player, .name = entrant.name, .bot = entrant.row.bot()});
}

v1::Standing standing_of(const StoredTournament& tournament, Number entrant, const Tally& tally) {
  const Format& format = format_of(tournament);
  const StoredEntrant& stored = tournament.entrants[entrant];
  v1::Standing row;
  row.set_rank(tally.rank);
  *row.mutable_player() = player_in(stored);
  if (stored.row.has_rating()) *row.mutable_player()->mutable_rating() = stored.row.rating();
  row.set_points(tally.half_points / 2.0);
  row.set_entrant(entrant);
  const bool is_out = format.traits.eliminates && tally.losses > 0 && stored.is_active();
  row.set_state(is_out ? v1::ENTRANT_STATE_ELIMINATED : stored.row.state());
  row.set_wins(tally.wins);
  row.set_draws(tally.draws);
  row.set_losses(tally.losses);
  format.show(stored, tally, row);
  return row;
}

v1::Pairing pairing_of(const StoredTournament& tournament, const Standings& standings,
                       Number number) {
  const PairingRow& row = tournament.pairings[number];
  // The operator cancels a tournament without touching its pairings.
  const bool is_void = tournament.is_over() && !has_ended(row);
  v1::Pairing shown;
  shown.set_number(number);
  shown.set_round(row.round());
  for (int side = 0; side < row.entrants_size(); ++side) {
    *shown.add_players() = player_in(tournament.entrants[row.entrants(side)]);
    shown.add_wins(side < row.wins_size() ? row.wins(side) : 0);
    if (has_ended(row) || is_void) shown.add_points(standings.half_points[number].at(side) / 2.0);
  }
  *shown.mutable_entrants() = row.entrants();
  *shown.mutable_match_ids() = row.match_ids();
  shown.set_state(is_void ? v1::PAIRING_STATE_VOID : row.state());
  if (row.has_winner()) shown.set_winner(row.winner());
  if (row.has_slot()) shown.set_slot(row.slot());
  return shown;
}

v1::Tournament view_of(const StoredTournament& tournament, const Standings& standings,
                       std::size_t rows, WallTime now) {
  v1::Tournament view = heading_of(tournament, now);
  for (std::size_t i = 0; i < std::min(rows, standings.best_first.size()); ++i) {
    const Number entrant = standings.best_first[i];
    *view.add_standings() = standing_of(tournament, entrant, standings.tallies[entrant]);
  }
  if (!tournament.is_over()) add_current(view, tournament, standings);
  return view;
}

v1::Tournament summary_of(const StoredTournament& tournament, WallTime now) {
  v1::Tournament view = heading_of(tournament, now);
  for (const StoredEntrant& entrant : tournament.entrants) {
    v1::Standing& row = *view.add_standings();
    row.set_rank(entrant.final_rank);
    *row.mutable_player() = player_in(entrant);
    row.set_points(entrant.row.final_points());
    row.set_entrant(entrant.number);
    row.set_state(entrant.row.state());
    format_of(tournament).show_in_a_list(entrant, row);
  }
  return view;
}

void update_countdowns(v1::Tournament& view, const StoredTournament& tournament, WallTime now) {
  if (const auto start = starts_at(tournament))
    view.set_starts_in_ms(milliseconds_in(*start - now));
  if (const auto close = closes_at(tournament)) view.set_ends_in_ms(milliseconds_in(*close - now));
}

std::uint32_t milliseconds_in(Duration left) {
  return wire::to_wire(std::chrono::ceil<MatchTime>(std::max(left, Duration{})));
}

}  // namespace tilebout::server::tournament
