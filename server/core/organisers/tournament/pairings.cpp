#include "server/core/organisers/tournament/pairings.hpp"

#include "proto/text.hpp"
#include "server/core/organisers/tournament/format.hpp"

namespace tilebout::server::tournament {
namespace {

constexpr std::size_t event_id_bytes = 8;

}  // namespace

void Pairings::restore(Events& open_events) {
  const StoredTournament& tournament = context_.record.stored();
  for (Number number = 0; number < tournament.pairings.size(); ++number) {
    const PairingRow& row = tournament.pairings[number];
    for (const Number entrant : row.entrants()) newest_[entrant] = number;
    if (has_ended(row)) continue;
    auto found = open_events.extract(row.event());
    StoredEvent event = found ? std::move(found.mapped()) : StoredEvent{};
    context_.lobby.matches.reconcile(event);
    take_up(number, std::move(event), context_.lobby.context.settings.pause());
  }
}

// In an arena the pause comes before the pairing.
void Pairings::add(PairingRow row) {
  if (has_ended(row)) {
    context_.record.add_pairing(std::move(row));
    return;
  }
  const Context& shared = context_.lobby.context;
  row.set_event(wire::to_hex(shared.runtime.random_bytes(event_id_bytes)));
  const bool pairs_the_free = format_of(context_.record.draft()).traits.pairs_the_free;
  take_up(context_.record.add_pairing(std::move(row)), {},
          pairs_the_free ? Duration{} : shared.settings.pause());
}

void Pairings::wake_for(Number entrant) {
  const auto own = undecided_.find(entrant);
  if (own != undecided_.end()) steps_.set(own->second, context_.lobby.now);
}

void Pairings::wake_all() {
  for (const auto& [entrant, number] : undecided_) steps_.set(number, context_.lobby.now);
}

std::optional<Instant> Pairings::step() {
  while (const auto number = steps_.take_due(context_.lobby.now)) {
    LivePairing& pairing = live_.at(*number);
    const std::optional<Instant> next = pairing.step();
    if (pairing.is_decided()) {
      note_decided(*number);
    } else if (next) {
      steps_.set(*number, *next);
    }
  }
  return steps_.next();
}

void Pairings::on_stored(const TournamentChange& change) {
  const StoredTournament& tournament = context_.record.stored();
  const std::tuple orders{tournament.state, tournament.is_closed(),
                          tournament.row.held_until() > 0};
  if (std::exchange(last_orders_, orders) != orders) wake_all();
  for (const StoredEntrant& entrant : change.entrants) wake_for(entrant.number);
  for (const auto& [number, row] : change.pairings) {
    for (const Number entrant : row.entrants())
      newest_[entrant] = std::max(newest_[entrant], number);
    wake_for(row.entrants(0));
    const auto live = live_.find(number);
    if (!has_ended(row) || live == live_.end()) continue;
    live->second.show_series();
    const std::optional<v1::Series> series = live->second.series();
    for (const Number entrant : row.entrants()) {
      const PlayerId player = tournament.entrants[entrant].player;
      if (series) ended_series_[entrant] = {*series, live->second.side_of(player)};
      context_.lobby.players.availability_changed(player);
    }
    steps_.clear(number);
    live_.erase(live);
  }
}

LivePairing* Pairings::of(Number entrant) {
  const auto newest = newest_.find(entrant);
  const auto live = newest == newest_.end() ? live_.end() : live_.find(newest->second);
  return live == live_.end() ? nullptr : &live->second;
}

const LivePairing* Pairings::of(Number entrant) const {
  const auto newest = newest_.find(entrant);
  const auto live = newest == newest_.end() ? live_.end() : live_.find(newest->second);
  return live == live_.end() ? nullptr : &live->second;
}

const PairingRow* Pairings::newest_of(Number entrant) const {
  const auto newest = newest_.find(entrant);
  return newest == newest_.end() ? nullptr : &context_.record.stored().pairings[newest->second];
}

void Pairings::describe_series(Number entrant, v1::Status& status) const {
  const LivePairing* live = of(entrant);
  if (const auto series = live != nullptr ? live->series() : std::nullopt) {
    *status.mutable_series() = *series;
    status.set_side(index_of(live->side_of(context_.record.stored().entrants[entrant].player)));
  } else if (const auto ended = ended_series_.find(entrant);
             ended != ended_series_.end() && !status.has_series()) {
    *status.mutable_series() = ended->second.first;
    status.set_side(index_of(ended->second.second));
  }
}

void Pairings::describe_wait(v1::Pairing& shown) const {
  const auto live = live_.find(shown.number());
  if (live != live_.end()) live->second.describe_wait(shown);
}

void Pairings::take_up(Number number, StoredEvent&& event, Duration pause) {
  for (const Number entrant : context_.record.draft().pairings[number].entrants()) {
    undecided_[entrant] = number;
  }
  live_.try_emplace(number, context_, number, std::move(event), context_.lobby.now + pause);
  steps_.set(number, context_.lobby.now);
}

void Pairings::note_decided(Number number) {
  const auto& entrants = context_.record.draft().pairings[number].entrants();
  const auto first = undecided_.find(entrants[0]);
  if (first == undecided_.end() || first->second != number) return;
  for (const Number entrant : entrants) undecided_.erase(entrant);
  decided_.push_back(number);
}

}  // namespace tilebout::server::tournament
