#include "server/core/organisers/tournament/live_pairing.hpp"

#include <algorithm>

#include "proto/convert.hpp"
#include "server/core/organisers/tournament/format.hpp"
#include "server/core/organisers/tournament/views.hpp"

namespace tilebout::server::tournament {
namespace {

// A tournament's share of the lobby's time, and what calling two players and opening a match count
// as.
constexpr Rate pairing_pace{std::chrono::milliseconds{1}, 40};
constexpr int cost_of_calling = 1;
constexpr int cost_of_opening = 4;

// For a match that cannot open just now.
constexpr std::chrono::seconds opening_retry{1};

constexpr std::uint32_t moves_of_a_real_win = 10;

Plan plan_of(const TournamentContext& context, const PairingRow& pairing) {
  const StoredTournament& tournament = context.record.draft();
  const v1::TournamentSettings& settings = tournament.settings();
  Plan plan{.rules = context.rules.value(), .rated = settings.rated()};
  for (const Seat side : both_seats) {
    const StoredEntrant& entrant = tournament.entrants[pairing.entrants(index_of(side))];
    plan.seats[side] = {entrant.player, player_in(entrant)};
  }
  if (settings.first_to() > 0) plan.series.emplace().set_first_to(settings.first_to());
  const Format::Traits& format = format_of(tournament).traits;
  plan.tournament.emplace().set_round(format.pairs_the_free ? 0 : pairing.round());
  if (!settings.unlisted()) plan.tournament->set_id(tournament.id);
  plan.terms.mutable_place()->set_kind(std::string{pairing_kind});
  plan.terms.set_needs_winner(format.eliminates);
  return plan;
}

// A room of release 1 does not count the moves.
bool is_short(const v1::Result& result) {
  return result.has_no_start() ||
         (result.has_winner_moves() && result.winner_moves() < moves_of_a_real_win);
}

}  // namespace

LivePairing::LivePairing(TournamentContext& context, Number number, StoredEvent event,
                         Instant opens_at)
    : context_(context),
      lobby_(context.lobby),
      number_(number),
      event_(std::move(event)),
      next_place_(event_.matches.empty() ? 0 : event_.matches.rbegin()->first + 1),
      opens_at_(opens_at),
      opened_at_(Instant::min()) {
  event_.id = row().event();
  note_matches();
}

std::optional<Instant> LivePairing::step() {
  if (is_decided() || opening_) return std::nullopt;
  if (standing_.has_live_match()) {
    set_called(true);
    stop_match_if_ordered();
    return std::nullopt;
  }
  decide_if_due();
  const bool is_stored = number_ < context_.record.stored().pairings.size();
  if (is_decided() || !is_stored) return std::nullopt;
  if (is_held(context_.record.draft())) {
    set_called(false);
    return std::nullopt;
  }
  if (!called_ && !takes_turn(cost_of_calling)) return turn_at_;
  set_called(true);
  if (lobby_.now < opens_at_) return opens_at_;
  if (!can_be_seated(Seat::first) || !can_be_seated(Seat::second)) return await_players();
  return takes_turn(cost_of_opening) ? open_match() : turn_at_;
}

void LivePairing::on_opened(const StoredMatch& match) {
  opening_ = false;
  event_.matches[match.opening.terms().place().number()] = match;
  note_matches();
}

// Whoever was not ready in time is a no-show, unless the server may have kept them away.
void LivePairing::on_report(const Report& report) {
  opening_ = stopping_ = false;
  if (is_decided()) return;
  for (auto& [place, match] : event_.matches) {
    if (match.id() == report.match_id) match.result = report.result;
  }
  opens_at_ = lobby_.now + (report.opened ? lobby_.context.settings.pause() : opening_retry);
  note_matches();

  if (!report.result.no_start().withdrew().empty() || lobby_.reachable_since > opened_at_) return;
  BySeat<bool> absent;
  for (const Seat side : both_seats) {
    const std::optional<Seat> seat = report.plan.seat_of(player(side));
    absent[side] = seat && report.dodged[*seat];
  }
  if (absent.first || absent.second) forfeit(absent, v1::SERIES_END_NO_SHOW);
}

void LivePairing::concede(PlayerId player) {
  if (is_decided() || row().has_conceded()) return;
  context_.record.change_pairing(number_).set_conceded(wire::to_wire(side_of(player)));
}

void LivePairing::describe(PlayerId player, v1::Entry& entry) const {
  const StoredTournament& tournament = context_.record.stored();
  *entry.mutable_opponent() = player_in(tournament.entrants[entrant(other(side_of(player)))]);
  entry.set_round(row().round());
  const bool awaits_its_verdict =
      is_decided() && tournament.pairings[number_].state() == v1::PAIRING_STATE_PLAYING;
  if (opening_ || standing_.has_live_match() || awaits_its_verdict) {
    entry.set_next(v1::Entry::NEXT_RESULT);
  } else if (is_held(tournament)) {
    const bool has_left =
        tournament.entrants[entrant(side_of(player))].row.state() == v1::ENTRANT_STATE_WITHDRAWN;
    const bool may_return = has_left && !format_of(tournament).traits.eliminates;
    entry.set_next(may_return ? v1::Entry::NEXT_RETURN : v1::Entry::NEXT_HOST);
  } else {
    entry.set_next(forfeits_at_ ? v1::Entry::NEXT_ARRIVAL : v1::Entry::NEXT_MATCH);
    entry.set_in_ms(milliseconds_in(forfeits_at_.value_or(opens_at_) - lobby_.now));
  }
}

void LivePairing::describe_wait(v1::Pairing& shown) const {
  if (shown.state() != v1::PAIRING_STATE_WAITING || is_held(context_.record.stored())) return;
  for (const Seat side : both_seats) {
    if (away_since_[side]) shown.add_awaited(wire::to_wire(side));
  }
  shown.set_in_ms(milliseconds_in(forfeits_at_.value_or(opens_at_) - lobby_.now));
}

std::optional<v1::Series> LivePairing::series() const {
  if (!standing_.by_side.series || event_.matches.empty()) return std::nullopt;
  if (!has_ended(context_.record.stored().pairings[number_])) {
    v1::Series going_on = standing_.shown;
    going_on.clear_finished();
    going_on.clear_end();
    going_on.clear_winner();
    return with_countdown(std::move(going_on), opens_at_ - lobby_.now);
  }
  StoredEvent closed = event_;
  closed.state = verdict_;
  return SeriesStanding::of(closed, standing_.by_side).shown;
}

void LivePairing::show_series() const {
  if (const auto shown = series()) context_.followed_series.show(*shown, opens_at_);
}

bool LivePairing::can_be_seated(Seat side) const {
  const PlayerId id = player(side);
  return context_.is_present(id) && lobby_.matches.of(id) == nullptr &&
         !context_.is_in_another_event(id);
}

bool LivePairing::is_held(const StoredTournament& tournament) const {
  return tournament.row.held_until() > 0 && !has_begun();
}

// If not, the turn is kept for it, and comes at `turn_at_`.
bool LivePairing::takes_turn(int cost) {
  constexpr std::chrono::minutes longest_line{1};
  if (!turn_at_)
    turn_at_ = lobby_.now + context_.pace.borrow(pairing_pace, cost, longest_line, lobby_.now);
  if (*turn_at_ > lobby_.now) return false;
  turn_at_.reset();
  return true;
}

// After any change to its matches. Until it has one there is nothing to work out, which matters
// when hundreds of pairings are made at once.
void LivePairing::note_matches() {
  if (event_.matches.empty() && row().state() == v1::PAIRING_STATE_WAITING) return;
  standing_ = SeriesStanding::of(event_, plan_of(context_, row()));
  const auto state =
      standing_.has_live_match() ? v1::PAIRING_STATE_PLAYING : v1::PAIRING_STATE_WAITING;
  PairingRow& changed = context_.record.change_pairing(number_);
  changed.set_state(state);
  *changed.mutable_match_ids() = standing_.shown.match_ids();
  *changed.mutable_wins() = standing_.shown.wins();
  show_series();
  tell_players();
}

// Each of these orders takes effect once it is stored. A match that is stopping is still called off
// with its tournament, so that nobody forfeits elsewhere while its result cannot be stored.
void LivePairing::stop_match_if_ordered() {
  const LiveMatch* match = lobby_.matches.of(player(Seat::first));
  if (match == nullptr || match->plan.terms.place().event() != event_.id) return;
  const StoredTournament& tournament = context_.record.stored();
  if (stopping_ && !tournament.is_over()) return;
  const PairingRow& stored = tournament.pairings[number_];
  const auto is_removed = [&](Seat side) {
    return tournament.entrants[entrant(side)].row.state() == v1::ENTRANT_STATE_REMOVED;
  };
  stopping_ = true;
  if (tournament.is_over()) {
    lobby_.matches.call_off(match->id, "its tournament is cancelled");
  } else if (std::ranges::any_of(both_seats, is_removed)) {
    lobby_.matches.call_off(match->id, "a player is removed from its tournament");
  } else if (stored.has_conceded()) {
    lobby_.matches.withdraw(player(both_seats.at(stored.conceded())), true);
  } else {
    stopping_ = false;
  }
}

// For a pairing with no live match.
void LivePairing::decide_if_due() {
  const StoredTournament& tournament = context_.record.draft();
  const auto drop = [this] { decide(v1::PAIRING_STATE_VOID, v1::SERIES_END_CALLED_OFF, {}); };
  if (tournament.is_over()) return drop();
  if (standing_.shown.finished()) return decide_as_played();

  BySeat<bool> gone;
  bool removed = false;
  for (const Seat side : both_seats) {
    const StoredEntrant& one = tournament.entrants[entrant(side)];
    gone[side] =
        !one.is_active() || (row().has_conceded() && row().conceded() == wire::to_wire(side));
    removed = removed || one.row.state() == v1::ENTRANT_STATE_REMOVED;
  }
  const Format::Traits& format = format_of(tournament).traits;
  if (gone.first || gone.second) {
    const bool may_return = !removed && !format.pairs_the_free && !format.eliminates;
    if (may_return && is_held(tournament)) return;
    return format.pairs_the_free && !removed ? drop() : forfeit(gone, v1::SERIES_END_LEFT);
  }
  if (tournament.is_closed()) {
    return standing_.matches_counted > 0 ? decide_as_played() : drop();
  }
  // An arena pairs only those who are there, so nobody is to blame if one has gone since.
  if (format.pairs_the_free && !has_begun() &&
      !(can_be_seated(Seat::first) && can_be_seated(Seat::second)))
    drop();
}

// A tie that is still level at its limit goes to the better seed.
void LivePairing::decide_as_played() {
  const bool finished = standing_.shown.finished();
  std::optional<std::uint32_t> winner = standing_.leader();
  if (!winner && finished && standing_.by_side.terms.needs_winner()) {
    const auto seed = [&](Seat side) {
      return context_.record.draft().entrants[entrant(side)].row.seed();
    };
    winner = seed(Seat::first) < seed(Seat::second) ? 0 : 1;
  }
  const std::optional<v1::Result>& last = event_.matches.rbegin()->second.result;
  context_.record.change_pairing(number_).set_short_win(last && is_short(*last));
  decide(v1::PAIRING_STATE_PLAYED, finished ? standing_.shown.end() : v1::SERIES_END_MATCH_LIMIT,
         winner);
}

void LivePairing::forfeit(BySeat<bool> losers, v1::SeriesEnd why) {
  std::optional<std::uint32_t> winner;
  for (const Seat side : both_seats) {
    if (!losers[side]) {
      winner = wire::to_wire(side);
    } else if (why == v1::SERIES_END_NO_SHOW &&
               context_.record.draft().entrants[entrant(side)].is_active()) {
      context_.record.set_entrant_state(entrant(side), v1::ENTRANT_STATE_NO_SHOW);
    }
  }
  decide(v1::PAIRING_STATE_FORFEIT, why, winner);
}

void LivePairing::decide(v1::PairingState state, v1::SeriesEnd end,
                         std::optional<std::uint32_t> winner) {
  PairingRow& changed = context_.record.change_pairing(number_);
  changed.set_state(state);
  if (winner) changed.set_winner(*winner);
  verdict_ = series_verdict(end, winner);
  if (next_place_ > 0) context_.record.close_event(event_.id, verdict_);
}

// A player who is called waits for nothing else, which could make them miss this match.
void LivePairing::set_called(bool called) {
  if (std::exchange(called_, called) == called) return;
  away_since_ = {};
  forfeits_at_.reset();
  opens_at_ = std::max(opens_at_, lobby_.now);
  for (const Seat side : both_seats) {
    if (called && context_.is_present(player(side))) lobby_.replace_waits(player(side), nullptr);
    lobby_.players.availability_changed(player(side));
  }
}

// Each side has a minute of its own, in which the server was reachable. Two who keep missing each
// other have two in all.
std::optional<Instant> LivePairing::await_players() {
  const Duration minute = lobby_.context.settings.return_timeout;
  const BySeat<std::optional<Instant>> were_away = away_since_;
  for (const Seat side : both_seats) {
    const LiveMatch* elsewhere = lobby_.matches.of(player(side));
    if (elsewhere != nullptr && elsewhere->called_off) kept_by_server_at_ = lobby_.now;
  }
  const Instant blameless_until = std::max(lobby_.reachable_since, kept_by_server_at_);
  BySeat<bool> late;
  std::optional<Instant> soonest;
  for (const Seat side : both_seats) {
    std::optional<Instant>& since = away_since_[side];
    since = can_be_seated(side) ? std::nullopt : std::optional{since.value_or(lobby_.now)};
    if (!since) continue;
    const Instant limit = std::max(std::min(*since, opens_at_ + minute), blameless_until) + minute;
    late[side] = limit <= lobby_.now;
    soonest = sooner(soonest, std::optional{limit});
  }
  if (late.first || late.second) {
    forfeit(late, v1::SERIES_END_NO_SHOW);
    return std::nullopt;
  }
  if (std::exchange(forfeits_at_, soonest) != soonest || away_since_ != were_away) {
    context_.waits_changed = true;
    tell_players();
  }
  return soonest;
}

std::optional<Instant> LivePairing::open_match() {
  away_since_ = {};
  forfeits_at_.reset();
  if (lobby_.matches.refusal_to_open(false)) return opens_at_ = lobby_.now + opening_retry;
  Plan plan = SeriesStanding::of(event_, plan_of(context_, row())).next_match(next_place_++);
  plan.terms.set_ready_timeout_ms(wire::to_wire(lobby_.context.settings.return_timeout));
  opening_ = true;
  opened_at_ = lobby_.now;
  lobby_.matches.open(std::move(plan), nullptr);
  return std::nullopt;
}

void LivePairing::tell_players() const {
  for (const Seat side : both_seats) lobby_.players.status_changed(player(side));
}

}  // namespace tilebout::server::tournament
