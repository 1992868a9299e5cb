#include "tests/simulation/tournament_witness.hpp"

#include <algorithm>
#include <array>
#include <boost/range/iterator_range.hpp>
#include <tuple>

#include "server/core/storage/runs/best_lists.hpp"

namespace tilebout::testing {
namespace {

using server::StoredTournament;
using server::stored::PairingRow;

template <class Map>
auto all_of_key(const Map& map, const std::string& key) {
  return boost::make_iterator_range(map.equal_range(key));
}

bool is_format(const StoredTournament& tournament, v1::TournamentFormat format) {
  return tournament.settings().format() == format;
}

bool is_contested(const PairingRow& pairing) {
  return pairing.state() == v1::PAIRING_STATE_PLAYED ||
         pairing.state() == v1::PAIRING_STATE_FORFEIT;
}

double share_of(const PairingRow& pairing, int side) {
  if (pairing.has_winner()) return static_cast<int>(pairing.winner()) == side ? 1 : 0;
  return pairing.state() == v1::PAIRING_STATE_PLAYED ? 0.5 : 0;
}

void check_that_nobody_is_paired_twice(const StoredTournament& tournament) {
  const bool may_repeat = is_format(tournament, v1::TOURNAMENT_FORMAT_ARENA);
  std::set<std::set<std::uint32_t>> met;
  std::set<std::pair<std::uint32_t, std::uint32_t>> in_round;
  for (const PairingRow& pairing : tournament.pairings) {
    if (pairing.state() == v1::PAIRING_STATE_LATE_ENTRY) continue;
    const auto& both = pairing.entrants();
    for (const std::uint32_t entrant : both) {
      require(in_round.emplace(pairing.round(), entrant).second, "paired twice in", tournament.id);
    }
    require(may_repeat || both.size() < 2 || met.insert({both[0], both[1]}).second,
            "paired twice with one opponent in", tournament.id);
  }
}

// Returns how many matches it has.
std::size_t check_verdict(const StoredTournament& tournament, const PairingRow& pairing,
                          MemoryStore& store, const Witness::Damaged& damaged) {
  const std::string& id = tournament.id;
  const bool is_cancelled = tournament.state == v1::TOURNAMENT_STATE_CANCELLED;
  require(is_cancelled || pairing.state() > v1::PAIRING_STATE_PLAYING, "a pairing never ended in",
          id);
  const server::StoredEvent event = store.event(pairing.event()).value_or(server::StoredEvent{});
  std::array<std::uint32_t, 2> wins{};
  int counted = 0;
  bool is_short = false;
  for (const auto& [place, match] : event.matches) {
    if (damaged.contains(match.number)) return event.matches.size();
    const v1::Result& result = match.result.value();
    const auto& withdrew = result.no_start().withdrew();
    counted += result.reason() != v1::END_REASON_ABORTED || !withdrew.empty() ? 1 : 0;
    if (!result.has_winner() && withdrew.empty()) continue;
    const auto seat = static_cast<int>(result.has_winner() ? result.winner() : 1 - withdrew[0]);
    const PlayerId first_side = tournament.entrants.at(pairing.entrants(0)).player;
    ++wins.at(match.player(both_seats.at(seat)) == first_side ? 0 : 1);
    is_short = result.winner_moves() < 10;
  }
  const std::uint32_t goal = std::max(tournament.settings().first_to(), 1U);
  require(std::max(wins[0], wins[1]) <= goal && wins[0] + wins[1] < 2 * goal,
          "a match was played after its pairing's end in", id);
  if (is_cancelled) return event.matches.size();

  const bool is_played = pairing.state() == v1::PAIRING_STATE_PLAYED;
  const bool is_level = wins[0] == wins[1];
  const bool goes_by_seed = is_level && is_format(tournament, v1::TOURNAMENT_FORMAT_KNOCKOUT);
  const double share = is_level ? 0.5 : wins[0] > wins[1] ? 1 : 0;
  require(is_played || std::max(wins[0], wins[1]) < goal, "a result was dropped in", id);
  require(counted == 0 || pairing.state() != v1::PAIRING_STATE_VOID, "a result was dropped in", id);
  require(!is_played || goes_by_seed || share_of(pairing, 0) == share, "a result was dropped in",
          id);
  const bool has_streaks = is_format(tournament, v1::TOURNAMENT_FORMAT_ARENA);
  require(!has_streaks || !is_played || is_level || pairing.short_win() == is_short,
          "moves were miscounted in", id);
  return event.matches.size();
}

// `run` is the side's wins running, which only an arena counts.
double points_for(const StoredTournament& tournament, const PairingRow& pairing, int side,
                  int& run) {
  if (pairing.state() == v1::PAIRING_STATE_LATE_ENTRY) return 0.5;
  if (pairing.state() == v1::PAIRING_STATE_BYE) {
    return is_format(tournament, v1::TOURNAMENT_FORMAT_ROUND_ROBIN) ? 0 : 1;
  }
  if (!is_contested(pairing)) return 0;
  const double share = share_of(pairing, side);
  if (is_format(tournament, v1::TOURNAMENT_FORMAT_KNOCKOUT)) return share < 1 ? 0 : 1;
  if (!is_format(tournament, v1::TOURNAMENT_FORMAT_ARENA)) return share;
  const double points = share * (run < 2 ? 2 : 4);
  if (pairing.state() == v1::PAIRING_STATE_PLAYED && !pairing.short_win()) ++run;
  if (share < 1) run = 0;
  return points;
}

std::vector<double> points_in(const StoredTournament& tournament) {
  std::vector<double> points(tournament.entrants.size());
  std::vector<int> runs(points.size());
  for (const PairingRow& pairing : tournament.pairings) {
    for (int side = 0; side < pairing.entrants_size(); ++side) {
      const std::uint32_t one = pairing.entrants(side);
      points[one] += points_for(tournament, pairing, side, runs[one]);
    }
  }
  return points;
}

// As the table of bests has them once all runs have ended. Nothing if a run was set aside, since
// its score may have been announced before.
std::optional<std::vector<double>> scores_in(const StoredTournament& tournament, MemoryRuns& runs) {
  double highest = 0;
  bool is_whole = true;
  for (const auto& [number, row] : runs.rows) {
    if (row.run.tournament != tournament.number) continue;
    require(!row.run.is_open(), "a run was left open in", tournament.id);
    is_whole = is_whole && row.run.row.end() != v1::RUN_END_DAMAGED;
    highest = std::max<double>(highest, row.run.row.score());
  }
  if (!is_whole) return std::nullopt;
  const std::string list = server::best_lists::time_attack(tournament.number, 0).list;
  std::vector<double> scores;
  for (const server::StoredEntrant& one : tournament.entrants) {
    const auto best = runs.entries.find({one.player, list});
    scores.push_back(best == runs.entries.end() ? 0 : static_cast<double>(best->second.value));
  }
  require(highest == 0 || std::ranges::count(scores, highest) > 0, "the best run was dropped in",
          tournament.id);
  return scores;
}

void check_ranks(const StoredTournament& tournament, const std::vector<double>& points) {
  const auto worth = [&](const server::StoredEntrant& one) {
    double matches = 0;
    double buchholz = 0;
    double sonneborn_berger = 0;
    for (const PairingRow& pairing : tournament.pairings) {
      for (int side = 0; side < 2 && is_contested(pairing); ++side) {
        if (pairing.entrants(side) != one.number) continue;
        ++matches;
        buchholz += points[pairing.entrants(1 - side)];
        sonneborn_berger += share_of(pairing, side) * points[pairing.entrants(1 - side)];
      }
    }
    const bool is_swiss = is_format(tournament, v1::TOURNAMENT_FORMAT_SWISS);
    return std::tuple{
        one.row.state() != v1::ENTRANT_STATE_REMOVED, points[one.number],
        is_format(tournament, v1::TOURNAMENT_FORMAT_ARENA) ? -matches : 0, is_swiss ? buchholz : 0,
        is_swiss || is_format(tournament, v1::TOURNAMENT_FORMAT_ROUND_ROBIN) ? sonneborn_berger
                                                                             : 0};
  };
  for (const server::StoredEntrant& one : tournament.entrants) {
    if (!one.counts()) continue;
    const auto above = std::ranges::count_if(tournament.entrants, [&](const auto& another) {
      return another.counts() && worth(another) > worth(one);
    });
    const bool has_runs = is_format(tournament, v1::TOURNAMENT_FORMAT_TIME_ATTACK);
    const double stored = has_runs ? one.row.best_score() : one.row.final_points();
    require(one.final_rank == above + 1 && stored == points[one.number],
            "the standings differ from those worked out afresh in", tournament.id);
  }
}

}  // namespace

void TournamentWitness::hear(const v1::ServerMessage& message) {
  const auto note = [&](const std::string& id, v1::TournamentState state, const v1::Standing* row) {
    ids_.insert(id);
    if (state >= v1::TOURNAMENT_STATE_FINISHED) ends_.emplace(id, state);
    if (row == nullptr) return;
    (state == v1::TOURNAMENT_STATE_FINISHED ? final_standings_ : standings_).emplace(id, *row);
  };
  if (message.has_tournament_created()) ids_.insert(message.tournament_created().tournament_id());
  for (const v1::Entry& entry : message.status().entries()) {
    note(entry.tournament_id(), entry.state(), &entry.standing());
  }
  if (!message.has_tournament()) return;
  const v1::Tournament& view = message.tournament();
  note(view.id(), view.state(), nullptr);
  for (const v1::Standing& row : view.standings()) note(view.id(), view.state(), &row);
  for (const v1::Pairing& pairing : view.current()) pairings_.emplace(view.id(), pairing);
}

void TournamentWitness::check(MemoryStore& store, const Witness::Damaged& damaged) const {
  for (const std::string& id : ids_) {
    require(store.tournament(id).has_value(), "announced and lost: tournament", id);
  }
  std::size_t matches = 0;
  for (const StoredTournament& tournament : store.tournament_rows) {
    check_that_nobody_is_paired_twice(tournament);
    for (const PairingRow& pairing : tournament.pairings) {
      matches += check_verdict(tournament, pairing, store, damaged);
    }
    const auto points = is_format(tournament, v1::TOURNAMENT_FORMAT_TIME_ATTACK)
                            ? scores_in(tournament, store.runs())
                            : points_in(tournament);
    if (!points) continue;
    if (tournament.state == v1::TOURNAMENT_STATE_FINISHED) check_ranks(tournament, *points);
    check_told(tournament, *points);
    for (const server::StoredEntrant& one : tournament.entrants) {
      require(one.row.state() != v1::ENTRANT_STATE_NO_SHOW || !diligent.contains(one.player),
              "a forfeit for the server's fault in", tournament.id);
    }
  }
  const auto is_of_a_tournament = [](const MemoryStore::Match& match) {
    return match.stored.opening.info().has_tournament();
  };
  require(std::cmp_equal(std::ranges::count_if(store.matches, is_of_a_tournament), matches),
          "paired twice: a tournament's match belongs to no pairing");
}

void TournamentWitness::check_told(const StoredTournament& tournament,
                                   const std::vector<double>& points) const {
  const std::string& id = tournament.id;
  for (const auto& [key, state] : all_of_key(ends_, id)) {
    require(state == tournament.state, "announced and lost: the end of", id);
  }
  for (const auto& [key, row] : all_of_key(standings_, id)) {
    require(row.entrant() < points.size() && row.points() <= points[row.entrant()],
            "announced and lost: an entry or its points in", id);
  }
  for (const auto& [key, row] : all_of_key(final_standings_, id)) {
    require(row.rank() == tournament.entrants.at(row.entrant()).final_rank &&
                row.points() == points[row.entrant()],
            "announced and lost: the standings of", id);
  }
  for (const auto& [key, told] : all_of_key(pairings_, id)) {
    require(told.number() < tournament.pairings.size() &&
                std::ranges::equal(told.entrants(), tournament.pairings[told.number()].entrants()),
            "announced and lost: a pairing of", id);
  }
}

}  // namespace tilebout::testing
