#include "server/core/storage/transactions.hpp"

#include <google/protobuf/util/time_util.h>

#include <array>

#include "proto/convert.hpp"
#include "server/core/base/house_ratings.hpp"
#include "server/core/storage/damage.hpp"
#include "server/core/storage/match_record.hpp"
#include "server/core/storage/runs/run_transactions.hpp"

namespace tilebout::server::transactions {
namespace {

Mode mode_of(const StoredMatch& match) {
  return wire::mode_from(match.opening.info().rules().mode()).value();
}

double score_of(const v1::Result& result, Seat seat) {
  if (!result.has_winner()) return 0.5;
  return result.winner() == wire::to_wire(seat) ? 1 : 0;
}

Rating rating_of(Store& store, const StoredMatch& match, Seat seat, WallTime now) {
  if (match.player(seat) == PlayerId::house) {
    return {house_ratings::skill_of(match.opening.house_level(), mode_of(match)), 0, now};
  }
  return store.rating(match.player(seat), mode_of(match)).value_or(Rating{});
}

// Gives nothing for the house, whose rating stays as it is.
BySeat<std::optional<Rating>> rate(Store& store, StoredMatch& match, WallTime now) {
  BySeat<Rating> before;
  for (const Seat seat : both_seats) before[seat] = rating_of(store, match, seat, now);
  BySeat<std::optional<Rating>> after;
  for (const Seat seat : both_seats) {
    if (match.player(seat) != PlayerId::house) {
      const std::array games{
          glicko::Game{before[other(seat)].skill_at(now), score_of(*match.result, seat)}};
      after[seat] = {glicko::after_games(before[seat].skill_at(now), games, glicko::ladder_tau),
                     before[seat].matches + 1, now};
      store.save_rating(match.player(seat), mode_of(match), *after[seat]);
    }
    v1::RatingChange& change = *match.result->add_rating_changes();
    change.set_before(before[seat].skill.value);
    change.set_after(after[seat].value_or(before[seat]).skill.value);
  }
  return after;
}

}  // namespace

StoredMatch open_match(Store& store, stored::Opening opening, WallTime now) {
  StoredMatch match{.opening = std::move(opening)};
  v1::MatchInfo& info = *match.opening.mutable_info();
  *info.mutable_paired_at() =
      google::protobuf::util::TimeUtil::MillisecondsToTimestamp(now.time_since_epoch().count());
  for (const Seat seat : both_seats) {
    if (!is_named(match.player(seat))) continue;
    v1::Player& player = *info.mutable_players(index_of(seat));
    // The player may have been renamed or deleted so lately that the lobby has not heard.
    player.set_name(store.accounts().name_of(match.player(seat)).value_or(deleted_player_name));
    if (const auto rating = store.rating(match.player(seat), mode_of(match))) {
      *player.mutable_rating() = describe(*rating, mode_of(match), now);
    }
  }
  // The house cannot be made to lose on purpose, so it may be met any number of times.
  if (info.rated() && match.opening.house_level() == 0) {
    const int so_far = store.rated_matches_between(
        match.player(Seat::first), match.player(Seat::second), now - std::chrono::days{1});
    info.set_rated(so_far < most_rated_matches_of_a_pair);
  }
  match.number = store.add_match(match.opening);
  store.note_players(match);
  const stored::Terms& terms = match.opening.terms();
  if (terms.has_place()) store.place_match(terms.place(), match.number);
  return match;
}

void take_back_match(Store& store, stored::Opening opening, WallTime now) {
  StoredMatch match = open_match(store, std::move(opening), now);
  MatchRecord record{match};
  record.abandon({});
  match.result = record.result();
  store.set_aside(match);
}

Settlement finish_match(Store& store, StoredMatch match, WallTime now) {
  // A commit can succeed and still report failure, and is then made again.
  if (auto result = store.result_of(match.number)) return {std::move(*result)};

  Settlement settlement;
  if (match.opening.info().rated() && match.result->reason() != v1::END_REASON_ABORTED) {
    settlement.ratings = rate(store, match, now);
  }
  store.end_match(match, now);
  settlement.result = std::move(*match.result);
  return settlement;
}

v1::Result set_aside(Store& store, MatchNumber match) {
  store.set_aside(
      {.number = match, .log = store.saved_log(match).bytes, .result = set_aside_result()});
  return store.result_of(match).value_or(set_aside_result());
}

std::vector<StoredMatch> recover_matches(Store& store) {
  std::vector<StoredMatch> matches = store.live_matches();
  journal::Parts parts;
  for (const StoredMatch& match : matches) {
    parts[match.number];
    if (!damage_in(match)) store.note_players(match);  // Release 1 did not.
  }
  const auto read_journal = [&](const journal::Visitor& visit) { store.read_journal(visit); };
  journal::sort_by_match(read_journal, parts);
  run_transactions::recover(store.runs(), store.claimed_runs(), read_journal);
  for (const auto& [match, its_parts] : parts) store.save_parts(match, its_parts);
  return matches;
}

void change_tournament(Store& store, const TournamentChange& change) {
  store.save_tournament(change);
  for (const auto& [id, state] : change.closed_events) store.close_event(id, state);
}

SavedLobby load_lobby(Store& store, std::vector<StoredMatch> live) {
  return {std::move(live), store.challenges(), store.open_events(), store.unfinished_tournaments()};
}

}  // namespace tilebout::server::transactions
