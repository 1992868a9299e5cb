#include "tests/simulation/witness.hpp"

#include <algorithm>

#include "proto/events.hpp"
#include "proto/replay.hpp"
#include "server/core/lobby/series_standing.hpp"
#include "server/core/storage/damage.hpp"
#include "server/core/storage/finished_games.hpp"

namespace tilebout::testing {
namespace {

v1::Replay replay_of(MemoryStore& store, const StoredMatch& match) {
  std::shared_ptr<const server::FinishedGame> game;
  try {
    game = server::FinishedGames{}.of(match, store);
  } catch (const server::DamagedMatch& damage) {
    require(false, "it does not verify:", damage.what());
  }
  v1::Replay replay;
  *replay.mutable_match() = match.opening.info();
  *replay.mutable_result() = match.result.value();
  *replay.mutable_boards() = game->last_position.boards();
  for (std::size_t i = 0; i < game->moves.size(); ++i) {
    v1::Replay::Move& move = *replay.add_moves();
    move.set_seat(game->moves[i].seat);
    move.set_direction(static_cast<v1::Direction>(game->moves[i].direction));
    move.set_at_ms(game->times_ms[i]);
  }
  return replay;
}

}  // namespace

void Witness::hear(Ear& ear, const v1::ServerMessage& message) {
  if (message.has_match_found()) told_[message.match_found().match().id()];
  if (message.has_snapshot()) {
    ear = {message.snapshot().match().id(), message.snapshot().seq()};
    if (!message.snapshot().boards().empty())
      told_[ear.match_id].snapshots.push_back(message.snapshot());
  }
  if (message.has_delta()) {
    require(!ear.match_id.empty() && message.delta().seq() == ++ear.seq, "a gap in", ear.match_id);
    told_[ear.match_id].deltas.push_back(message.delta());
    ++deltas_;
  }
  for (const v1::Series* series : {&message.status().series(), &message.status().followed()}) {
    if (!series->id().empty()) series_told_.emplace(series->id(), *series);
  }
  if (message.status().seek().called() && !message.status().match_id().empty()) {
    called_from_.insert(message.status().match_id());
  }
  if (message.has_match_ended()) {
    const v1::MatchEnded& ended = message.match_ended();
    told_[ended.match_id()].results.insert(ended.result().SerializeAsString());
  }
}

void Witness::note_owners(const MemoryStore& store) {
  for (const MemoryStore::Match& match : store.matches) {
    if (match.stored.result || match.owner == 0) continue;
    told_[match.stored.id()].owners.insert(match.owner);
  }
}

void Witness::check_speaker(MemoryStore& store, NodeId node, const std::string& match_id) {
  if (store.membership.beats.contains(node) || store.match(match_id).value().result) return;
  require(!told_[match_id].owners.contains(node),
          "a node spoke of a match that it lost:", match_id);
}

void Witness::check_seats(const MemoryStore& store, const Damaged& damaged) {
  std::set<PlayerId> seated;
  for (const MemoryStore::Match& match : store.matches) {
    if (damaged.contains(match.stored.number)) continue;
    for (const Seat seat : both_seats) {
      const PlayerId player = match.stored.player(seat);
      if (match.stored.result || player == PlayerId::house) continue;
      require(seated.insert(player).second, "a player sits in two matches:", match.stored.id());
    }
  }
}

void Witness::check(MemoryStore& store, const Damaged& damaged) const {
  for (const auto& [number, opening] : damaged)
    store.matches.at(number - 1).stored.opening = opening;
  for (const MemoryStore::Match& match : store.matches) {
    const auto endings = std::ranges::count(store.endings, match.stored.number);
    require(endings == 1, "it did not end exactly once:", match.stored.id());
    if (damaged.contains(match.stored.number)) continue;
    if (is_set_aside(match.stored)) {
      require(store.refused_results.contains(match.stored.number),
              "set aside, though it was sound:", match.stored.id());
      continue;
    }
    const auto told = told_.find(match.stored.id());
    check_match(store, match.stored, told == told_.end() ? Told{} : told->second);
  }
  for (const auto& [id, told] : told_)
    require(store.match(id).has_value(), "announced and lost:", id);
  for (const std::string& id : called_from_) {
    const server::stored::Opening opening = store.match(id).value().opening;
    require(opening.house_level() > 0 && !opening.info().has_series(),
            "the queue called a player from", id);
  }
  check_ratings(store);
  for (const auto& [id, event] : store.events) {
    const auto is_damaged = [&](const auto& place) { return damaged.contains(place.second); };
    require(!event.open, "a series was left open:", id);
    if (std::ranges::none_of(event.matches, is_damaged)) check_series(store, id);
  }
}

void Witness::check_series(MemoryStore& store, const std::string& id) const {
  const server::StoredEvent event = store.event(id).value();
  const v1::MatchInfo& first = event.matches.begin()->second.opening.info();
  if (first.has_tournament() && !first.has_series()) return;
  const v1::Series series = server::SeriesStanding::of(event).value().shown;
  std::map<PlayerId, std::uint32_t> wins;
  for (const auto& [place, match] : event.matches) {
    const v1::Result& result = match.result.value();
    for (const Seat seat : both_seats) {
      const std::uint32_t before = match.opening.info().series().wins(index_of(seat));
      require(before == wins[match.player(seat)], "the score does not chain in series", id);
      require(before < series.first_to(), "a match was opened after the end of series", id);
    }
    const auto& withdrew = result.no_start().withdrew();
    if (result.has_winner()) ++wins[match.player(*wire::seat_from(result.winner()))];
    if (!withdrew.empty()) ++wins[match.player(other(*wire::seat_from(withdrew[0])))];
  }
  for (auto [told, end] = series_told_.equal_range(id); told != end; ++told) {
    const v1::Series& shown = told->second;
    require(shown.wins(0) <= series.wins(0) && shown.wins(1) <= series.wins(1),
            "announced and lost: a win in series", id);
    require(!shown.finished() || (shown.end() == series.end() && shown.winner() == series.winner()),
            "announced and lost: the end of series", id);
  }
}

void Witness::check_match(MemoryStore& store, const StoredMatch& match, const Told& told) {
  std::vector<Position> positions;
  std::vector<Event> events;
  const auto observe = [&](const Position& position, const Event* event) {
    positions.push_back(position);
    if (event != nullptr) events.push_back(*event);
  };
  const auto end = wire::verify(replay_of(store, match), observe);
  require(static_cast<bool>(end), "it does not verify:", end ? "" : end.error().message);

  for (const v1::Delta& delta : told.deltas) {
    require(delta.seq() <= events.size() &&
                *wire::event_from(delta, end->rules) == events[delta.seq() - 1],
            "announced and lost: a delta of", match.id());
  }
  for (const v1::Snapshot& snapshot : told.snapshots) {
    require(snapshot.seq() < positions.size() &&
                wire::position_from(snapshot)->boards == positions[snapshot.seq()].boards,
            "announced and lost: a snapshot of", match.id());
  }
  for (const std::string& result : told.results) {
    require(result == match.result->SerializeAsString(), "announced and lost: the result of",
            match.id());
  }
}

void Witness::check_ratings(MemoryStore& store) {
  std::map<std::pair<PlayerId, Mode>, Rating> chained;
  for (const MatchNumber number : store.endings) {
    const StoredMatch& match = store.matches.at(number - 1).stored;
    const v1::MatchInfo& info = match.opening.info();
    const bool counts = info.rated() && match.result->reason() != v1::END_REASON_ABORTED;
    require(match.result->rating_changes_size() == (counts ? 2 : 0), "rated wrongly:", match.id());
    if (!counts) continue;
    for (const Seat seat : both_seats) {
      Rating& rating = chained[{match.player(seat), wire::mode_from(info.rules().mode()).value()}];
      const v1::RatingChange& change = match.result->rating_changes(index_of(seat));
      require(change.before() == rating.skill.value, "ratings do not chain at", match.id());
      rating.skill.value = change.after();
      ++rating.matches;
    }
  }
  for (const auto& [whose, rating] : chained) {
    const Rating stored = store.MemoryStore::rating(whose.first, whose.second).value_or(Rating{});
    require(stored.skill.value == rating.skill.value && stored.matches == rating.matches,
            "ratings do not chain to the stored one");
  }
}

}  // namespace tilebout::testing
