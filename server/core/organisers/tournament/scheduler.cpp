#include "server/core/organisers/tournament/scheduler.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/core/organisers/tournament/settings.hpp"
#include "server/core/organisers/tournament/views.hpp"

namespace tilebout::server::tournament {
namespace {

// A round is paired again if the field changed meanwhile, but nobody can keep it from beginning.
constexpr int most_outdated_tries = 3;

// In case the clock on the wall is set.
constexpr std::chrono::minutes longest_sleep{1};

}  // namespace

std::optional<Instant> Scheduler::step() {
  const WallTime wall = wall_time();
  keep_time(wall);
  std::optional<Instant> next;
  do {
    next = pairings_.step();
    for (const Number number : pairings_.take_decided()) note_decided(draft().pairings[number]);
  } while (pair());

  const bool is_running = draft().state == v1::TOURNAMENT_STATE_RUNNING;
  if (is_running && !is_pairing() && pairings_.unfinished() == 0 && best_runs_.is_settled())
    finish();
  if (is_pairing() && !work_) {
    next = sooner(next, format_of(draft()).traits.pairs_the_free ? free_.next_look() : ask_at_);
  }
  if (const std::optional<WallTime> due = next_set_time()) {
    const auto sleep =
        std::clamp<WallTime::duration>(*due - wall, WallTime::duration{1}, longest_sleep);
    next = sooner(next, std::optional<Instant>{context_.lobby.now + sleep});
  }
  return next;
}

void Scheduler::on_paired(Next next) {
  const Work work = std::exchange(work_, std::nullopt).value();
  const Instant now = context_.lobby.now;
  ask_at_ = now;
  if (!is_pairing()) return;
  if (work.outdated && ++outdated_tries_ <= most_outdated_tries) return;
  outdated_tries_ = 0;
  if (!take(std::move(next))) return;
  spdlog::info("tournament {}: round {} of {} entrants is paired, in {} ms", draft().id,
               draft().row.round(), draft().row.entrants(), milliseconds_in(now - work.began));
}

void Scheduler::on_field_changed() {
  ask_at_ = Instant::min();
  free_.look_again();
  if (work_) work_->outdated = true;
}

std::string Scheduler::why_not_start() const {
  const Format::Traits& format = format_of(draft()).traits;
  if (draft().row.entrants() >= format.fewest_to_start) return {};
  return fmt::format("{} needs at least {} entrants, and this has {}", format.name,
                     format.fewest_to_start, draft().row.entrants());
}

// One with no rating is seeded as a newcomer is rated.
void Scheduler::start() {
  std::vector<std::pair<double, Number>> seeded;
  for (const StoredEntrant& entrant : draft().entrants) {
    if (!entrant.is_active()) continue;
    if (const OnlinePlayer* online = context_.lobby.players.find(entrant.player)) {
      context_.note_rating(entrant.number, online->account);
    }
    const stored::EntrantRow& row = entrant.row;
    seeded.emplace_back(-(row.has_rating() ? row.rating().value() : glicko::Skill{}.value),
                        entrant.number);
  }
  std::ranges::sort(seeded);
  std::uint32_t seed = 0;
  for (const auto& [rating, number] : seeded) record_.change_entrant(number).row.set_seed(++seed);

  record_.change_row().set_rounds(rounds_of(draft()));
  record_.change_row().set_started_at(to_stored(wall_time()));
  record_.set_state(v1::TOURNAMENT_STATE_RUNNING);
  spdlog::info("tournament {} starts, with {} entrants", draft().id, seeded.size());
  on_field_changed();
}

void Scheduler::hold(bool held) {
  record_.change_row().set_held_until(held ? to_stored(wall_time() + limits::hold) : 0);
  pairings_.wake_all();
  unpairable_since_.reset();
  const auto has_withdrawn = [](const StoredEntrant& entrant) {
    return entrant.row.state() == v1::ENTRANT_STATE_WITHDRAWN;
  };
  if (std::ranges::any_of(draft().entrants, has_withdrawn)) on_withdrawal();
  on_field_changed();
}

void Scheduler::close(v1::TournamentEnd why) {
  record_.change_row().set_end(why);
  record_.change_row().set_held_until(0);
}

void Scheduler::cancel(v1::TournamentEnd why) {
  close(why);
  record_.change_row().set_ended_at(to_stored(wall_time()));
  record_.set_state(v1::TOURNAMENT_STATE_CANCELLED);
  spdlog::info("tournament {} is cancelled: {}", draft().id, v1::TournamentEnd_Name(why));
}

void Scheduler::keep_time(WallTime now) {
  const std::optional<WallTime> due = next_set_time();
  if (!due || *due > now) return;
  if (due == starts_at(draft())) {
    why_not_start().empty() ? start() : cancel(v1::TOURNAMENT_END_TOO_FEW);
  } else if (draft().state == v1::TOURNAMENT_STATE_OPEN) {
    cancel(v1::TOURNAMENT_END_EXPIRED);
  } else if (const auto closing = closes_at(draft()); closing && *closing <= now) {
    close(v1::TOURNAMENT_END_PLAYED_OUT);
  } else {
    hold(false);
  }
}

bool Scheduler::is_pairing() const {
  return draft().state == v1::TOURNAMENT_STATE_RUNNING && !draft().is_closed();
}

std::optional<WallTime> Scheduler::next_set_time() const {
  const stored::TournamentRow& row = draft().row;
  if (draft().state == v1::TOURNAMENT_STATE_OPEN) {
    return starts_at(draft()).value_or(stored_time(row.created_at()) + limits::left_unstarted);
  }
  if (!is_pairing() || row.held_until() == 0) return closes_at(draft());
  return sooner(closes_at(draft()), std::optional{stored_time(row.held_until())});
}

void Scheduler::note_decided(const PairingRow& pairing) {
  if (format_of(draft()).traits.pairs_the_free && was_contested(pairing)) {
    for (const Number entrant : pairing.entrants()) free_.rest(entrant);
  }
  on_field_changed();
}

// Returns whether it has made pairings.
bool Scheduler::pair() {
  if (!is_pairing() || work_) return false;
  const Format& format = format_of(draft());
  std::optional<Presence> presence;
  if (format.traits.pairs_the_free) {
    presence = free_.look([this](Number entrant) { return pairings_.is_paired(entrant); });
  } else if (ask_at_ && *ask_at_ <= context_.lobby.now) {
    ask_at_.reset();
    presence.emplace();
  }
  if (!presence) return false;
  Next next = format.next(draft(), pairings_.unfinished(), *presence);

  // A hold keeps back pairings, but neither an end that needs none nor work that has begun.
  const bool is_kept_back = draft().row.held_until() > 0 && (next.later || !next.pairings.empty());
  return !is_kept_back && take(std::move(next));
}

bool Scheduler::take(Next next) {
  if (next.later) {
    work_ = Work{context_.lobby.now};
    elsewhere_(std::move(next.later));
    return false;
  }
  if (next.end == v1::TOURNAMENT_END_NO_PAIRING && awaits_a_return()) return false;
  if (!next.pairings.empty()) unpairable_since_.reset();
  if (draft().pairings.size() + next.pairings.size() > limits::pairings) {
    next = {.end = v1::TOURNAMENT_END_LIMIT};
  }
  for (PairingRow& row : next.pairings) {
    for (const Number entrant : row.entrants()) free_.stop_waiting(entrant);
    pairings_.add(std::move(row));
  }
  if (next.end != v1::TOURNAMENT_END_UNSPECIFIED) close(next.end);
  return !next.pairings.empty();
}

// A field that cannot be paired may only be taking a break. Leaving again and again buys no more
// time.
bool Scheduler::awaits_a_return() {
  if (format_of(draft()).traits.eliminates) return false;
  if (draft().row.held_until() > 0) return true;
  const Instant now = context_.lobby.now;
  unpairable_since_ = unpairable_since_.value_or(now);
  const Instant limit =
      std::min(*unpairable_since_, withdrawn_at_) + context_.lobby.context.settings.return_timeout;
  if (limit > now) ask_at_ = limit;
  return limit > now;
}

// Ranks and points are stored for the lists, which read no pairings.
void Scheduler::finish() {
  if (draft().row.entrants() < format_of(draft()).traits.fewest_to_finish) {
    return cancel(v1::TOURNAMENT_END_TOO_FEW);
  }
  const Standings standings = Standings::of(draft());
  for (const Number number : standings.best_first) {
    StoredEntrant& entrant = record_.change_entrant(number);
    entrant.final_rank = standings.tallies[number].rank;
    entrant.row.set_final_points(standings.tallies[number].half_points / 2.0);
  }
  record_.change_row().set_ended_at(to_stored(wall_time()));
  record_.set_state(v1::TOURNAMENT_STATE_FINISHED);
  spdlog::info("tournament {} is finished, after {} pairings", draft().id, draft().pairings.size());
}

}  // namespace tilebout::server::tournament
