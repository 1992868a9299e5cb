#include "server/core/room.hpp"

#include <spdlog/spdlog.h>

#include "engine/replay.hpp"
#include "proto/convert.hpp"

namespace tilebout::server {

Room::Room(const Context& context, std::weak_ptr<LobbyMailbox> lobby, MatchRecord record,
           Opened opened, Instant now)
    : context_(context),
      lobby_(std::move(lobby)),
      record_(std::move(record)),
      scribe_(record_, context, now),
      announcer_(record_.log(), context.metrics),
      clock_(record_.position().at),
      now_(now),
      interrupted_(opened == Opened::by_restart),
      house_(house_seat_of(record_.stored())) {
  for (const Seat seat : both_seats) {
    chairs_[seat].away = chairs_[seat].awaited = interrupted_ && !(house_ && house_->seat == seat);
  }
  if (record_.position().outcome) {
    begin(Phase::ending);
  } else {
    begin(both_ready() ? Phase::regathering : Phase::readying);
  }
}

void Room::receive(RoomMessage&& message, Instant now) {
  catch_up(now);
  std::visit([this](auto& what) { on(what); }, message);
  run_phase();
  send_out();
}

void Room::wake(Instant now) {
  catch_up(now);
  send_out();
}

void Room::send_out() {
  prompt_house();
  if (scribe_.has_work(now_)) scribe_.write(self(), now_);
  announcer_.release(scribe_.stored_size(), now_);
  if (halted_ && !scribe_.waiting_since()) halt_ticket_.reset();
}

std::optional<Instant> Room::next_wake() const {
  const auto for_storage = sooner(stall_due(), scribe_.next_write());
  if (frozen()) return for_storage;
  return sooner(for_storage, in_play() ? clock_.reaches(play_due()) : deadline_);
}

void Room::on(const to_room::Enter& enter) {
  const Viewer& viewer = enter.viewer;
  if (enter.seat) {
    Chair& chair = chairs_[*enter.seat];
    if (chair.viewer) announcer_.dismiss(*chair.viewer);
    chair.viewer = viewer;
    chair.waiting.clear();
    someone_came_ = true;
    viewer.send(say::match_found(record_.info(), *enter.seat));
    set_away(*enter.seat, false);
  }
  if (stalled_) viewer.send(say::hold(hold().value()));
  if (!enter.seat || both_ready()) announcer_.to(viewer, snapshot(enter.seat));
  if (phase_ == Phase::over) {
    announcer_.to(viewer, say::match_ended(record_.info().id(), result_));
    return;
  }
  for (const Seat seat : both_seats) {
    if (chairs_[seat].away) announcer_.to(viewer, say::presence(seat, false));
  }
  announcer_.admit(viewer, enter.seat.has_value());
}

void Room::on(const to_room::Leave& leave) {
  announcer_.dismiss(leave.viewer);
  const std::optional<Seat> seat = seat_of(leave.viewer);
  if (!seat) return;
  chairs_[*seat].viewer.reset();
  set_away(*seat, true);
  if (!leave.blameless || phase_ == Phase::ending || phase_ == Phase::over) return;

  chairs_[*seat].awaited = interrupted_ = true;
  someone_came_ = chairs_[other(*seat)].viewer.has_value();
  pause_play();
  begin(both_ready() ? Phase::regathering : Phase::readying);
}

// The time that it took to notice is given back, as far as the last event.
void Room::on(to_room::OutOfTouch touch) {
  out_of_touch_ = touch.since.has_value();
  if (!touch.since) return recover();
  clock_.stop_as_of(*touch.since, record_.position().at);
  if (!stalled_ && phase_ != Phase::over) stall();
}

void Room::on(to_room::Absent absent) {
  if (!chairs_[absent.seat].viewer) set_away(absent.seat, true);
}

void Room::on(to_room::CallOff /*call_off*/) {
  if (phase_ == Phase::ending || phase_ == Phase::over) return;
  record_.abandon(clock_.read(now_));
  begin(Phase::ending);
}

void Room::on(to_room::Request& request) {
  const v1::ClientMessage& message = request.message;
  const std::optional<Seat> seat = seat_of(request.viewer);
  if (message.has_resync() && phase_ != Phase::over) {
    announcer_.to(request.viewer, snapshot(seat));
  } else if (!seat || phase_ == Phase::over) {
    announcer_.to(request.viewer, say::not_playing(message));
  } else {
    serve(*seat, request);
  }
  announcer_.keep(std::move(request.ticket));
}

void Room::serve(Seat seat, const to_room::Request& request) {
  const v1::ClientMessage& message = request.message;
  if (message.has_move()) return accept_move(seat, message.move());
  if (message.has_ready()) return ready(seat, message.ready());
  if (message.has_resign()) return resign(seat);
  announcer_.to(request.viewer, say::error(unknown_request_error()));
}

void Room::on(to_room::Stored stored) {
  scribe_.on(stored);
  recover();
}

void Room::on(to_room::LogSaved saved) { scribe_.on(saved, now_); }

void Room::on(to_room::ResultRefused refused) { scribe_.on(refused, now_); }

void Room::on(ledger::Settlement& settlement) {
  scribe_.on_settled();
  stalled_ = false;
  begin(Phase::over);
  result_ = settlement.result;
  announcer_.to_spectators(say::match_ended(record_.info().id(), result_));
  announcer_.release(scribe_.stored_size(), now_);

  const Outcome& outcome = record_.position().outcome.value();
  spdlog::info("match {} ended: {}", record_.info().id(), to_string(outcome));
  context_.metrics.match_ended(outcome.reason);
  if (const auto lobby = lobby_.lock()) {
    lobby->post(to_lobby::MatchOver{record_.info().id(),
                                    std::move(settlement),
                                    {chairs_.first.viewer, chairs_.second.viewer},
                                    dodged_,
                                    record_.last_view()});
  }
}

void Room::on(Halt& halt) {
  halted_ = true;
  halt_ticket_ = std::move(halt.ticket);
  pause_play();
}

// Time that passed after storage should have stalled the match is not charged to the players.
void Room::catch_up(Instant now) {
  const std::optional<Instant> stalls_at = stall_due();
  if (stalls_at && *stalls_at <= now) {
    now_ = std::max(now_, *stalls_at);
    run_phase();
    spdlog::warn("match {} holds: storage is not answering", record_.info().id());
    stall();
  }
  now_ = now;
  run_phase();
}

void Room::run_phase() {
  if (frozen()) return;
  if (phase_ == Phase::playing) return play_what_is_due();
  const auto expired = [this] { return deadline_ && *deadline_ <= now_; };
  const bool awaiting = chairs_.first.missed() || chairs_.second.missed();

  if (phase_ == Phase::readying && both_ready()) begin(Phase::countdown);
  if (phase_ == Phase::regathering && (!awaiting || (expired() && someone_came_))) {
    begin(Phase::countdown);
  }
  if (expired()) phase_ == Phase::countdown ? go_on() : give_up_waiting();
  if (phase_ == Phase::playing) play_what_is_due();
}

void Room::begin(Phase phase) {
  const Settings& settings = context_.settings;
  phase_ = phase;
  deadline_.reset();
  if (phase == Phase::countdown) {
    deadline_ = now_ + settings.countdown;
    chairs_.first.awaited = chairs_.second.awaited = false;
  } else if (phase == Phase::readying || phase == Phase::regathering) {
    deadline_ = now_ + (interrupted_ ? settings.return_timeout : settings.ready_timeout);
  } else if (phase == Phase::ending) {
    clock_.stop(now_);
  }
  const bool is_news = phase != Phase::readying && deadline_ > now_ && !stalled_;
  if (is_news) announcer_.to_all(say::hold(hold().value()));
}

void Room::go_on() {
  if (!record_.started()) record_.start();
  begin(Phase::playing);
  clock_.run(now_);
  for (const Seat seat : both_seats) {
    if (const auto& viewer = chairs_[seat].viewer) announcer_.to(*viewer, snapshot(seat));
  }
  announcer_.to_spectators(snapshot(std::nullopt));
}

void Room::stall() {
  stalled_ = true;
  announcer_.jump_queue(say::hold(hold().value()));
  pause_play();
}

void Room::recover() {
  if (!stalled_ || out_of_touch_ || scribe_.waiting_since()) return;
  stalled_ = false;
  spdlog::info("match {} goes on after its hold", record_.info().id());
  begin(phase_ == Phase::playing ? Phase::countdown : phase_);
}

void Room::pause_play() {
  clock_.stop(now_);
  for (const Seat seat : both_seats) {
    for (const WaitingMove& move : std::exchange(chairs_[seat].waiting, {})) {
      reject(seat, move.id, v1::REJECTION_NOT_PLAYING);
    }
  }
}

void Room::give_up_waiting() {
  for (const Seat seat : both_seats) {
    dodged_[seat] = !interrupted_ && !record_.is_ready(seat);
  }
  record_.abandon(clock_.read(now_));
  begin(Phase::ending);
}

void Room::ready(Seat seat, const v1::Ready& ready) {
  if (phase_ == Phase::readying && !record_.is_ready(seat)) record_.ready(seat, ready.entropy());
}

void Room::resign(Seat seat) {
  if (phase_ == Phase::ending) return;
  if (record_.started()) {
    record_.resign(seat, clock_.read(now_));
  } else {
    dodged_[seat] = true;
    record_.abandon({});
  }
  begin(Phase::ending);
}

void Room::set_away(Seat seat, bool away) {
  if (std::exchange(chairs_[seat].away, away) == away || phase_ == Phase::over) return;
  announcer_.presence(seat, !away);
}

bool Room::both_ready() const {
  return record_.is_ready(Seat::first) && record_.is_ready(Seat::second);
}

std::optional<Instant> Room::stall_due() const {
  const std::optional<Instant> since = scribe_.waiting_since();
  if (stalled_ || !since) return std::nullopt;
  return *since + storage_patience;
}

std::optional<Seat> Room::seat_of(const Viewer& viewer) const {
  for (const Seat seat : both_seats) {
    if (chairs_[seat].viewer == viewer) return seat;
  }
  return std::nullopt;
}

std::optional<v1::Hold> Room::hold() const {
  v1::Hold hold;
  if (stalled_) {
    hold.set_reason(v1::HOLD_REASON_STORAGE);
    return hold;
  }
  if (!deadline_) return std::nullopt;
  hold.set_reason(phase_ == Phase::regathering ? v1::HOLD_REASON_PLAYERS
                                               : v1::HOLD_REASON_COUNTDOWN);
  if (phase_ != Phase::readying && *deadline_ > now_) {
    hold.set_at_most_ms(wire::to_wire(std::chrono::ceil<MatchTime>(*deadline_ - now_)));
  }
  return hold;
}

v1::ServerMessage Room::snapshot(std::optional<Seat> seat) const {
  const std::optional<Outcome>& outcome = record_.position().outcome;
  v1::Snapshot snapshot = record_.snapshot(seat, outcome ? outcome->at : clock_.read(now_));
  if (const auto held = hold()) *snapshot.mutable_hold() = *held;
  return say::snapshot(std::move(snapshot));
}

}  // namespace tilebout::server
