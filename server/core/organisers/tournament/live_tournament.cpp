#include "server/core/organisers/tournament/live_tournament.hpp"

#include <spdlog/spdlog.h>

#include "server/core/organisers/tournament/settings.hpp"
#include "server/core/organisers/tournament/views.hpp"

namespace tilebout::server::tournament {
namespace {

// For a write that failed while others were stored.
constexpr std::chrono::seconds write_retry{1};

}  // namespace

LiveTournament::LiveTournament(LobbyContext& lobby, FollowedSeries& followed_series,
                               StoredTournament tournament,
                               std::function<bool(PlayerId)> is_in_another_event,
                               std::function<void()> wake)
    : context_{lobby, followed_series, rules_in(tournament.row), Record{std::move(tournament)},
               std::move(is_in_another_event)},
      wake_(std::move(wake)),
      scheduler_(context_, pairings_, best_runs_,
                 [this](auto work) { pair_elsewhere(std::move(work)); }) {
  // One that is over is taken up only to end the runs that it has left open.
  if (stored().is_over()) forget_at_ = lobby.now;
}

std::optional<Instant> LiveTournament::step() {
  const Instant now = context_.lobby.now;
  std::optional<Instant> next = best_runs_.step();
  next = sooner(next, scheduler_.step());
  if (write_from_ && *write_from_ <= now) write();
  for (const std::optional<Instant>& time : {write_from_, forget_at_}) {
    if (time > now) next = sooner(next, time);
  }
  if (std::exchange(context_.waits_changed, false)) feed_.on_changed();
  return sooner(next, feed_.step());
}

bool LiveTournament::can_be_forgotten() const {
  return forget_at_ && *forget_at_ <= context_.lobby.now && pairings_.empty() &&
         best_runs_.is_settled() && context_.record.is_all_stored() && feed_.has_told_all();
}

RequestError LiveTournament::enter(const Request& request) {
  scheduler_.keep_time(context_.lobby.context.runtime.wall_time());
  RequestError refusal = entries_.enter(request.player);
  changed_by(request.ticket);
  return refusal;
}

void LiveTournament::leave(const Request& request) {
  const auto entrant = context_.record.number_of(request.player.account.principal());
  if (entrant && draft().entrants[*entrant].is_active()) {
    entries_.leave(*entrant);
    scheduler_.on_withdrawal();
  }
  changed_by(request.ticket);
}

RequestError LiveTournament::manage(const Request& request) {
  if (request.player.account.principal() != draft().host.id) {
    return not_allowed("only this tournament's host, " + draft().host.name + ", can manage it");
  }
  RequestError refusal = act(request.message.manage_tournament());
  changed_by(request.ticket);
  return refusal;
}

void LiveTournament::concede_series(const Cancellation& cancellation) {
  LivePairing* pairing = pairing_of(cancellation.player);
  if (pairing == nullptr || !pairing->series() || !cancellation.covers(pairing->event_id())) return;
  pairing->concede(cancellation.player);
  changed_by(cancellation.ticket);
}

void LiveTournament::obey(const Revocation& order) {
  Record& record = context_.record;
  if (order.tournament == draft().id && draft().state != v1::TOURNAMENT_STATE_CANCELLED) {
    scheduler_.cancel(v1::TOURNAMENT_END_OPERATOR);
    return wake_();
  }
  if (order.player_is == Revocation::Now::deleted) rename(order.player, deleted_player_name);
  if (const auto entrant = record.number_of(order.player)) {
    if (draft().entrants[*entrant].counts()) entries_.remove(*entrant);
    changed_by(nullptr);
  }
}

void LiveTournament::rename(PlayerId player, const std::string& name) {
  if (!context_.record.rename(player, name)) return;
  feed_.on_changed();
  wake_();
}

void LiveTournament::on_availability(PlayerId player) {
  if (draft().state == v1::TOURNAMENT_STATE_OPEN) return;
  if (context_.lobby.players.find(player) == nullptr) forget_series(player);
  scheduler_.on_availability();
  best_runs_.on_availability();
  wake_for(player);
}

void LiveTournament::wake_for(PlayerId player) {
  if (const auto entrant = context_.record.number_of(player)) pairings_.wake_for(*entrant);
  wake_();
}

void LiveTournament::forget_series(PlayerId player) {
  if (const auto entrant = context_.record.number_of(player)) pairings_.forget_series(*entrant);
}

LivePairing* LiveTournament::pairing_of(PlayerId player) {
  const std::optional<Number> entrant = context_.record.number_of(player);
  return entrant ? pairings_.of(*entrant) : nullptr;
}

bool LiveTournament::has_nothing_for(PlayerId player) const {
  const Number entrant = context_.record.number_of(player).value();
  if (draft().entrants[entrant].row.state() == v1::ENTRANT_STATE_UNSPECIFIED) return true;
  const std::optional<v1::Entry> entry = entries_.entry_of(entrant);
  if (!entry || pairings_.of(entrant) != nullptr) return false;
  const bool is_out = !draft().entrants[entrant].is_active() && !pairings_.is_paired(entrant);
  return is_out || entry->next() == v1::Entry::NEXT_NOTHING;
}

void LiveTournament::describe(PlayerId player, v1::Status& status) const {
  std::optional<v1::Entry> entry = entries_.entry_of(context_.record.number_of(player).value());
  if (!entry) return;
  pairings_.describe_series(entry->standing().entrant(), status);
  *status.add_entries() = std::move(*entry);
}

// An order that has been carried out already is granted again, since it may be a repeat.
RequestError LiveTournament::act(const v1::ManageTournament& order) {
  using Order = v1::ManageTournament;
  const Order::Action action = order.action();
  const bool is_open = draft().state == v1::TOURNAMENT_STATE_OPEN;
  if (draft().is_over()) {
    const bool was_cancelled = draft().state == v1::TOURNAMENT_STATE_CANCELLED;
    const bool is_repeat = action == (was_cancelled ? Order::ACTION_CANCEL : Order::ACTION_FINISH);
    return is_repeat ? RequestError{} : not_allowed(why_closed(draft()));
  }
  if (action == Order::ACTION_CANCEL) {
    scheduler_.cancel(v1::TOURNAMENT_END_HOST);
  } else if (action == Order::ACTION_REMOVE) {
    if (!order.has_entrant() || order.entrant() >= draft().entrants.size()) {
      return make_error(v1::ERROR_CODE_NOT_FOUND, "this tournament has no such entrant");
    }
    entries_.remove(order.entrant());
  } else if (action == Order::ACTION_START) {
    if (!is_open) return std::nullopt;
    if (std::string why = scheduler_.why_not_start(); !why.empty())
      return not_allowed(std::move(why));
    scheduler_.start();
  } else if (action != Order::ACTION_FINISH && format_of(draft()).traits.has_runs) {
    return not_allowed("a time attack has no pairings to hold");
  } else if (is_open) {
    return not_allowed("this tournament has not started");
  } else if (!draft().is_closed()) {
    action == Order::ACTION_FINISH ? scheduler_.close(v1::TOURNAMENT_END_HOST)
                                   : scheduler_.hold(action == Order::ACTION_HOLD);
  }
  return std::nullopt;
}

void LiveTournament::changed_by(const Ticket& ticket) {
  if (context_.record.is_all_stored()) return;
  context_.record.keep(ticket);
  scheduler_.on_field_changed();
  best_runs_.on_availability();
  wake_();
}

void LiveTournament::pair_elsewhere(std::function<Next()> work) {
  const auto done = then_step([this](Next next) { scheduler_.on_paired(std::move(next)); });
  context_.lobby.context.runtime.compute([work = std::move(work), done] { done(work()); });
}

void LiveTournament::write() {
  const std::shared_ptr<const TournamentChange> change = context_.record.next_write();
  if (!change) return;
  write_from_.reset();
  context_.lobby.context.storage.submit(
      Write{[change](Store& store) { transactions::change_tournament(store, *change); },
            then_step([this, change](bool stored) { on_written(*change, stored); })});
}

void LiveTournament::on_written(const TournamentChange& change, bool is_stored) {
  LobbyContext& lobby = context_.lobby;
  write_from_ = is_stored ? lobby.now : lobby.now + write_retry;
  if (!is_stored) {
    lobby.context.metrics.tournament_write_failed();
    return spdlog::error("tournament {} cannot be stored, and waits", draft().id);
  }

  const bool was_over = stored().is_over();
  const bool is_new_state = change.state != stored().state;
  context_.record.on_stored();
  pairings_.on_stored(change);
  feed_.on_changed();
  if (!is_new_state) return;
  if (stored().is_over() && !was_over) {
    lobby.context.metrics.tournament_ended(stored().state == v1::TOURNAMENT_STATE_CANCELLED);
  }
  if (stored().is_over()) forget_at_ = lobby.now + lobby.context.settings.return_timeout;
  lobby.players.status_changed(draft().host.id);
}

}  // namespace tilebout::server::tournament
