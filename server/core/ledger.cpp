#include "server/core/ledger.hpp"

#include <google/protobuf/util/time_util.h>

#include <array>
#include <unordered_map>

#include "proto/convert.hpp"

namespace tilebout::server::ledger {
namespace {

Mode mode_of(const StoredMatch& match) {
  return wire::mode_from(match.opening.info().rules().mode()).value();
}

double score_of(const v1::Result& result, Seat seat) {
  if (!result.has_winner()) return 0.5;
  return result.winner() == wire::to_wire(seat) ? 1 : 0;
}

BySeat<std::optional<Rating>> rate(Store& store, StoredMatch& match, WallTime now) {
  BySeat<Rating> before;
  for (const Seat seat : both_seats) {
    before[seat] = store.rating(match.player(seat), mode_of(match)).value_or(Rating{});
  }
  BySeat<std::optional<Rating>> after;
  for (const Seat seat : both_seats) {
    const std::array games{
        glicko::Game{before[other(seat)].skill_at(now), score_of(*match.result, seat)}};
    after[seat] = {glicko::after_games(before[seat].skill_at(now), games, glicko::ladder_tau),
                   before[seat].matches + 1, now};
    store.save_rating(match.player(seat), mode_of(match), *after[seat]);

    v1::RatingChange& change = *match.result->add_rating_changes();
    change.set_before(before[seat].skill.value);
    change.set_after(after[seat]->skill.value);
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
    if (const auto rating = store.rating(match.player(seat), mode_of(match))) {
      *player.mutable_rating() = describe(*rating, mode_of(match), now);
    } else if (!store.has_player(match.player(seat))) {
      player.set_name(deleted_player_name);  // So lately that the lobby has not heard.
    }
  }
  if (info.rated()) {
    const int so_far = store.rated_matches_between(
        match.player(Seat::first), match.player(Seat::second), now - std::chrono::days{1});
    info.set_rated(so_far < most_rated_matches_of_a_pair);
  }
  match.number = store.add_match(match.opening);
  return match;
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

void complete_logs(std::vector<StoredMatch>& matches, const JournalReader& read_journal) {
  std::unordered_map<MatchNumber, std::string*> logs;
  for (StoredMatch& match : matches) logs[match.number] = &match.log;

  stored::Batch batch;
  read_journal([&](std::string_view row) {
    if (!batch.ParseFromArray(row.data(), static_cast<int>(row.size()))) {
      throw StoreError{"a row of the journal is damaged"};
    }
    for (const stored::Batch::Part& part : batch.parts()) {
      const auto log = logs.find(part.match());
      if (log != logs.end() && log->second->size() == part.offset()) *log->second += part.log();
    }
  });
}

std::vector<StoredMatch> recover_matches(Store& store) {
  std::vector<StoredMatch> matches = store.live_matches();
  complete_logs(matches, [&](const auto& visit) { store.read_journal(visit); });
  return matches;
}

}  // namespace tilebout::server::ledger
