// MemoryStore's tables of tournaments.
#include <algorithm>

#include "tests/support/memory_store.hpp"

namespace tilebout::testing {
namespace {

using server::StoredEntrant;
using server::StoredTournament;

template <class Row>
void put_row(std::vector<Row>& rows, std::size_t number, const Row& row) {
  rows.resize(std::max(rows.size(), number + 1));
  rows[number] = row;
}

// Leaves it the entrants that a list shows, and says whether the list has it.
bool cut_down_for(const server::TournamentQuery& query, StoredTournament& tournament) {
  std::vector<StoredEntrant>& entrants = tournament.entrants;
  tournament.pairings.clear();
  if (query.player) {
    std::erase_if(entrants,
                  [&](const auto& one) { return one.player != query.player || !one.counts(); });
    return !entrants.empty() && (tournament.is_over() || !tournament.settings().unlisted());
  }
  std::erase_if(entrants,
                [](const auto& one) { return one.final_rank == 0 || one.final_rank > 3; });
  std::ranges::stable_sort(entrants, {}, &StoredEntrant::final_rank);
  entrants.resize(std::min<std::size_t>(entrants.size(), 3));
  return !tournament.settings().unlisted();
}

}  // namespace

StoredTournament MemoryStore::add_tournament(const StoredTournament& added) {
  if (!tournament(added.id)) {
    tournament_rows.push_back(added);
    tournament_rows.back().number = std::ssize(tournament_rows);
    undo_.emplace_back([this] { tournament_rows.pop_back(); });
  }
  StoredTournament first_row = tournament(added.id).value();
  first_row.entrants.clear();
  first_row.pairings.clear();
  return first_row;
}

void MemoryStore::save_tournament(const server::TournamentChange& change) {
  if (refuses_tournaments) throw server::StoreError{"the tournament is refused"};
  StoredTournament& rows = tournament_rows.at(change.number - 1);
  undo_.emplace_back([this, was = rows] { tournament_rows[was.number - 1] = was; });
  if (!rows.is_over()) {
    rows.state = change.state;
    rows.row = change.row;
  }
  for (const StoredEntrant& one : change.entrants) put_row(rows.entrants, one.number, one);
  for (const auto& [number, row] : change.pairings) put_row(rows.pairings, number, row);
}

std::optional<StoredTournament> MemoryStore::tournament(std::string_view id) {
  const auto found = std::ranges::find(tournament_rows, id, &StoredTournament::id);
  return found == tournament_rows.end() ? std::nullopt : std::optional{with_names(*found)};
}

std::vector<StoredTournament> MemoryStore::unfinished_tournaments() {
  std::vector<StoredTournament> all;
  for (const StoredTournament& one : tournament_rows) {
    if (!one.is_over() || runs_.count_open_in(one.number) > 0) all.push_back(with_names(one));
  }
  return all;
}

std::vector<StoredTournament> MemoryStore::tournaments(const server::TournamentQuery& query) {
  std::vector<StoredTournament> page;
  for (auto row = tournament_rows.rbegin();
       row != tournament_rows.rend() && std::ssize(page) < query.limit; ++row) {
    if (row->number >= query.before || row->state == v1::TOURNAMENT_STATE_CANCELLED) continue;
    if (query.state && row->state != query.state) continue;
    StoredTournament one = with_names(*row);
    if (cut_down_for(query, one)) page.push_back(std::move(one));
  }
  return page;
}

StoredTournament MemoryStore::with_names(StoredTournament tournament) const {
  const auto account_of = [&](PlayerId id) {
    const Player& player = players.at(static_cast<std::size_t>(id) - 1);
    const bool is_there = !player.token_hash.empty();
    return Account{id, is_there ? player.account.name : server::deleted_player_name,
                   is_there && player.account.bot};
  };
  tournament.host = account_of(tournament.host.id);
  for (StoredEntrant& one : tournament.entrants) {
    one.name = is_named(one.player) ? account_of(one.player).name : one.row.guest_name();
  }
  return tournament;
}

}  // namespace tilebout::testing
