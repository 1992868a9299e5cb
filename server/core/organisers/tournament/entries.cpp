#include "server/core/organisers/tournament/entries.hpp"

#include <fmt/format.h>

#include "server/core/organisers/tournament/format.hpp"
#include "server/core/organisers/tournament/settings.hpp"
#include "server/core/organisers/tournament/views.hpp"

namespace tilebout::server::tournament {

RequestError Entries::enter(const OnlinePlayer& player) {
  const StoredTournament& tournament = record_.draft();
  if (!context_.knows_the_rules(player)) {
    return not_allowed(
        fmt::format("this tournament is played under version {} of the rules, "
                    "and your client's hello names an older one",
                    tournament.row.rules_version()));
  }
  std::optional<Number> number = record_.number_of(player.id());
  if (number && tournament.entrants[*number].row.state() != v1::ENTRANT_STATE_UNSPECIFIED) {
    return come_back(*number);
  }
  if (RequestError refusal = refusal_of_newcomer(player)) return refusal;

  if (!number) number = record_.add_entrant(player.account);
  record_.set_entrant_state(*number, v1::ENTRANT_STATE_ACTIVE);
  context_.note_rating(*number, player.account);
  if (tournament.state == v1::TOURNAMENT_STATE_OPEN) return std::nullopt;

  record_.change_entrant(*number).row.set_seed(tournament.row.entrants());
  if (format_of(tournament).traits.makes_up_for_late && tournament.row.round() > 0) {
    PairingRow half_a_point = row_for({*number}, tournament.row.round());
    half_a_point.set_state(v1::PAIRING_STATE_LATE_ENTRY);
    pairings_.add(std::move(half_a_point));
  }
  return std::nullopt;
}

void Entries::leave(Number entrant) {
  const StoredTournament& tournament = record_.draft();
  if (tournament.is_closed() || !tournament.entrants[entrant].is_active() ||
      is_knocked_out(entrant)) {
    return;
  }
  const bool has_started = tournament.state != v1::TOURNAMENT_STATE_OPEN;
  record_.set_entrant_state(
      entrant, has_started ? v1::ENTRANT_STATE_WITHDRAWN : v1::ENTRANT_STATE_UNSPECIFIED);
}

void Entries::remove(Number entrant) {
  const StoredTournament& tournament = record_.draft();
  if (tournament.is_over() ||
      tournament.entrants[entrant].row.state() == v1::ENTRANT_STATE_REMOVED) {
    return;
  }
  record_.set_entrant_state(entrant, v1::ENTRANT_STATE_REMOVED);
}

std::optional<v1::Entry> Entries::entry_of(Number entrant) const {
  const StoredTournament& tournament = record_.stored();
  if (entrant >= tournament.entrants.size()) return std::nullopt;
  const StoredEntrant& own = tournament.entrants[entrant];
  if (own.row.state() == v1::ENTRANT_STATE_UNSPECIFIED) return std::nullopt;

  v1::Entry entry;
  entry.set_tournament_id(tournament.id);
  entry.set_title(tournament.settings().title());
  entry.set_format(tournament.settings().format());
  entry.set_state(tournament.state);
  entry.set_entrants(tournament.row.entrants());
  entry.set_round(tournament.row.round());
  entry.set_rounds(rounds_of(tournament));
  entry.set_unfinished(feed_.unfinished());
  *entry.mutable_standing() = standing_of(tournament, entrant, feed_.tally_of(entrant));
  if (own.is_active() && is_knocked_out(entrant)) {
    entry.mutable_standing()->set_state(v1::ENTRANT_STATE_ELIMINATED);
  }
  const PairingRow* newest = pairings_.newest_of(entrant);
  entry.set_bye(newest != nullptr && newest->state() == v1::PAIRING_STATE_BYE);

  const LivePairing* live = pairings_.of(entrant);
  if (live != nullptr && !tournament.is_over()) {
    live->describe(own.player, entry);
  } else {
    entry.set_next(next_without_a_pairing(entrant));
  }
  const std::optional<WallTime> due =
      entry.next() == v1::Entry::NEXT_RUNS ? closes_at(tournament) : starts_at(tournament);
  if (due && own.is_active()) {
    entry.set_in_ms(milliseconds_in(*due - context_.lobby.context.runtime.wall_time()));
  }
  return entry;
}

RequestError Entries::refusal_of_newcomer(const OnlinePlayer& player) const {
  const StoredTournament& tournament = record_.draft();
  if (std::string why = why_closed(tournament); !why.empty()) return not_allowed(std::move(why));
  const v1::TournamentSettings& settings = tournament.settings();
  if (settings.eligibility() ==
      (player.account.bot ? v1::ELIGIBILITY_PEOPLE : v1::ELIGIBILITY_BOTS)) {
    return not_allowed(player.account.bot ? "this tournament is for people, not for bots"
                                          : "this tournament is for bots, not for people");
  }
  if (settings.rated() && !is_named(player.id())) {
    return not_allowed("this tournament is rated, so entering it needs a name");
  }
  if (record_.number_of(player.id())) return std::nullopt;
  if (tournament.entrants.size() >= limits::entrants_ever) {
    return not_allowed("this tournament is full: too many have entered it and gone again");
  }
  const Duration wait = context_.lobby.context.limits.spend(
      player.session->origin(), Allowance::tournament_entry, context_.lobby.now);
  if (wait == Duration{}) return std::nullopt;
  return make_error(v1::ERROR_CODE_RATE_LIMITED, "too many entries from your address", wait);
}

RequestError Entries::come_back(Number entrant) {
  const StoredTournament& tournament = record_.draft();
  const StoredEntrant& own = tournament.entrants[entrant];
  if (own.is_active()) return std::nullopt;
  if (own.row.state() == v1::ENTRANT_STATE_REMOVED) {
    return not_allowed("you were removed from this tournament");
  }
  if (tournament.is_closed()) return not_allowed(why_closed(tournament));
  if (format_of(tournament).traits.eliminates) {
    return not_allowed("you are out of this knockout, which has no way back in");
  }
  record_.set_entrant_state(entrant, v1::ENTRANT_STATE_ACTIVE);
  return std::nullopt;
}

bool Entries::is_knocked_out(Number entrant) const {
  const PairingRow* newest = pairings_.newest_of(entrant);
  return format_of(record_.stored()).traits.eliminates && newest != nullptr &&
         was_contested(*newest) && result_for(*newest, newest->entrants(0) == entrant ? 0 : 1) == 0;
}

v1::Entry::Next Entries::next_without_a_pairing(Number entrant) const {
  const StoredTournament& tournament = record_.stored();
  const StoredEntrant& own = tournament.entrants[entrant];
  const Format::Traits& format = format_of(tournament).traits;
  if (tournament.is_closed() || own.row.state() == v1::ENTRANT_STATE_REMOVED) {
    return v1::Entry::NEXT_NOTHING;
  }
  if (tournament.state == v1::TOURNAMENT_STATE_OPEN) return v1::Entry::NEXT_START;
  const bool is_done = format.eliminates
                           ? !own.is_active() || is_knocked_out(entrant)
                           : !format.is_timed && tournament.row.round() >= tournament.row.rounds();
  if (is_done) return v1::Entry::NEXT_NOTHING;
  if (!own.is_active()) return v1::Entry::NEXT_RETURN;
  if (tournament.row.held_until() > 0) return v1::Entry::NEXT_HOST;
  return format.usual_next;
}

}  // namespace tilebout::server::tournament
