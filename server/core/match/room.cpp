#include "server/core/match/room.hpp"

#include <spdlog/spdlog.h>

#include "engine/replay.hpp"
#include "proto/convert.hpp"
#include "server/core/base/play_limits.hpp"

namespace tilebout::server {
namespace {

BySeat<bool> people_in(const StoredMatch& match) {
  return {match.player(Seat::first) != PlayerId::house,
          match.player(Seat::second) != PlayerId::house};
}

BySeat<bool> dodgers_in(const v1::NoStart& no_start) {
  BySeat<bool> dodged;
  for (const auto* seats : {&no_start.absent(), &no_start.withdrew()}) {
    for (const std::uint32_t seat : *seats) dodged[seat == 0 ? Seat::first : Seat::second] = true;
  }
  return dodged;
}

}  // namespace

Room::Room(const Context& context, std::weak_ptr<LobbyMailbox> lobby, MatchRecord record,
           Opened opened, Instant now)
    : context_(context),
      lobby_(std::move(lobby)),
      record_(std::move(record)),
      journal_writer_(record_, context, now),
      announcer_(record_.log(), context.metrics),
      house_(HousePlayer::of(record_)),
      seats_(announcer_,
             opened == Opened::by_restart ? people_in(record_.stored()) : BySeat<bool>{}),
      moves_(record_, announcer_, seats_),
      clock_(record_.position().at),
      now_(now),
      interrupted_(opened == Opened::by_restart) {
  if (record_.position().outcome) {
    begin(Phase::ending);
  } else {
    begin(both_ready() ? Phase::regathering : Phase::readying);
  }
}

void Room::receive(RoomMessage&& message, Instant now) {
  catch_up(now);
  std::visit([&](auto& what) { this->on(what); }, message);
  run_phase();
  send_out();
}

void Room::wake(Instant now) {
  catch_up(now);
  send_out();
}

void Room::send_out() {
  if (house_) {
    house_->note_own_move();
    const std::optional<MatchTime> due = house_due();
    if (due && *due <= clock_.read(now_)) {
      house_->think(context_.runtime, self(), clock_.read(now_));
    }
  }
  if (journal_writer_.has_work(now_)) journal_writer_.write(self(), now_);
  announcer_.release(journal_writer_.stored_size(), now_);
  if (halted_ && !journal_writer_.waiting_since()) halt_ticket_.reset();
}

std::optional<Instant> Room::next_wake() const {
  const auto for_storage = sooner(stall_due(), journal_writer_.next_write());
  if (frozen()) return for_storage;
  if (!in_play()) return sooner(for_storage, deadline_);
  return sooner(for_storage, clock_.reaches(sooner(house_due(), std::optional{moves_.next_due()})));
}

void Room::on(const to_room::Enter& enter) {
  const Viewer& viewer = enter.viewer;
  if (enter.seat) {
    viewer.send(say::match_found(record_.info(), *enter.seat));
    seats_.sit(*enter.seat, viewer);
    moves_.discard(*enter.seat);
  }
  if (stalled_) viewer.send(say::hold(hold().value()));
  if (!enter.seat || both_ready()) announcer_.to(viewer, snapshot(enter.seat));
  if (phase_ == Phase::over) {
    announcer_.to(viewer, say::match_ended(record_.info().id(), result_));
    return;
  }
  seats_.tell_who_is_away(viewer);
  announcer_.admit(viewer, enter.seat.has_value());
}

void Room::on(const to_room::Leave& leave) {
  announcer_.dismiss(leave.viewer);
  const std::optional<Seat> seat = seats_.seat_of(leave.viewer);
  if (!seat) return;
  seats_.vacate(*seat);
  if (!leave.blameless || decided()) return;

  interrupted_ = true;
  seats_.await(*seat);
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

void Room::on(to_room::Absent absent) { seats_.note_absent(absent.seat); }

void Room::on(to_room::CallOff /*call_off*/) {
  if (decided()) return;
  record_.abandon(clock_.read(now_));
  begin(Phase::ending);
}

void Room::on(to_room::Withdraw withdraw) {
  if (withdraw.even_in_play || !record_.started()) resign(withdraw.seat);
}

void Room::on(const to_room::Rename& rename) {
  if (record_.info().players(index_of(rename.seat)).name() == rename.name) return;
  record_.rename(rename.seat, rename.name);
  seats_.announce_name(rename.seat, rename.name);
}

void Room::on(to_room::Request& request) {
  const v1::ClientMessage& message = request.message;
  const std::optional<Seat> seat = seats_.seat_of(request.viewer);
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
  journal_writer_.on(stored);
  recover();
}

void Room::on(to_room::LogSaved saved) { journal_writer_.on(saved, now_); }

void Room::on(to_room::ResultRefused refused) { journal_writer_.on(refused, now_); }

void Room::on(to_room::HouseMoved moved) {
  HousePlayer& house = house_.value();
  if (const auto move = house.take(moved, clock_.read(now_))) {
    accept_move(house.seat(), *move);
  }
}

void Room::on(transactions::Settlement& settlement) {
  journal_writer_.on_settled();
  stalled_ = false;
  begin(Phase::over);
  seats_.stop_announcing();
  result_ = settlement.result;
  announcer_.to_spectators(say::match_ended(record_.info().id(), result_));
  announcer_.release(journal_writer_.stored_size(), now_);

  const Outcome& outcome = record_.position().outcome.value();
  spdlog::info("match {} ended: {}", record_.info().id(), to_string(outcome));
  context_.metrics.match_ended(outcome.reason);
  if (const auto lobby = lobby_.lock()) {
    lobby->post(to_lobby::MatchOver{record_.info().id(), std::move(settlement), seats_.viewers(),
                                    dodgers_in(result_.no_start()), record_.last_view()});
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

  if (phase_ == Phase::readying && both_ready()) begin(Phase::countdown);
  if (phase_ == Phase::regathering &&
      (!seats_.someone_is_missed() || (expired() && seats_.someone_came()))) {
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
    seats_.stop_awaiting();
  } else if (phase == Phase::readying || phase == Phase::regathering) {
    deadline_ = now_ + time_to_get_ready();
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
  for (const Seat seat : both_seats) seats_.tell(seat, snapshot(seat));
  announcer_.to_spectators(snapshot(std::nullopt));
}

void Room::stall() {
  stalled_ = true;
  announcer_.jump_queue(say::hold(hold().value()));
  pause_play();
}

void Room::recover() {
  if (!stalled_ || out_of_touch_ || journal_writer_.waiting_since()) return;
  stalled_ = false;
  spdlog::info("match {} goes on after its hold", record_.info().id());
  begin(phase_ == Phase::playing ? Phase::countdown : phase_);
}

void Room::pause_play() {
  clock_.stop(now_);
  moves_.reject_all();
}

void Room::give_up_waiting() {
  v1::NoStart blame;
  for (const Seat seat : both_seats) {
    if (!interrupted_ && !record_.is_ready(seat)) blame.add_absent(wire::to_wire(seat));
  }
  record_.abandon(clock_.read(now_), std::move(blame));
  begin(Phase::ending);
}

void Room::ready(Seat seat, const v1::Ready& ready) {
  if (phase_ == Phase::readying && !record_.is_ready(seat)) record_.ready(seat, ready.entropy());
}

void Room::resign(Seat seat) {
  if (decided()) return;
  if (record_.started()) {
    record_.resign(seat, clock_.read(now_));
  } else {
    v1::NoStart blame;
    blame.add_withdrew(wire::to_wire(seat));
    record_.abandon({}, std::move(blame));
  }
  begin(Phase::ending);
}

void Room::accept_move(Seat seat, const v1::Move& move) {
  if (!in_play()) return seats_.tell(seat, say::rejected(move.id(), v1::REJECTION_NOT_PLAYING));
  moves_.add(seat, move, clock_.read(now_));
  play_what_is_due();
}

void Room::play_what_is_due() {
  moves_.play_until(clock_.read(now_), now_);
  if (record_.position().outcome) begin(Phase::ending);
}

std::optional<MatchTime> Room::house_due() const {
  if (!house_ || !in_play() || moves_.has_waiting(house_->seat())) return std::nullopt;
  return house_->due(journal_writer_.stored_size());
}

Duration Room::time_to_get_ready() const {
  if (interrupted_) return context_.settings.return_timeout;
  const MatchTime planned{record_.stored().opening.terms().ready_timeout_ms()};
  return planned > MatchTime{} ? planned : context_.settings.ready_timeout;
}

bool Room::both_ready() const {
  return record_.is_ready(Seat::first) && record_.is_ready(Seat::second);
}

std::optional<Instant> Room::stall_due() const {
  const std::optional<Instant> since = journal_writer_.waiting_since();
  if (stalled_ || !since) return std::nullopt;
  return *since + play_limits::storage_patience;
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
