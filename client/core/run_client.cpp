#include "client/core/run_client.hpp"

#include <utility>

#include "client/core/failure.hpp"
#include "client/core/random_bytes.hpp"
#include "proto/convert.hpp"

namespace tilebout::client {
namespace {

constexpr RunTime usual_wait_to_retry{1'000};

// Nothing if the same request would be refused again.
std::optional<RunTime> wait_after(const v1::Error& error) {
  if (error.retry_after_ms() > 0) return RunTime{error.retry_after_ms()};
  const bool passes =
      error.code() == v1::ERROR_CODE_UNAVAILABLE || error.code() == v1::ERROR_CODE_RATE_LIMITED;
  return passes ? std::optional{usual_wait_to_retry} : std::nullopt;
}

}  // namespace

void RunClient::handle(const Notice& notice, Instant now) {
  if (const auto* last = std::get_if<Disconnected>(&notice)) throw Failure{last->cause};
  if (const auto* message = std::get_if<v1::ServerMessage>(&notice)) {
    return on_message(*message, now);
  }
  connected_ = held_ = false;
  slot_ = Slot::closed;
  unanswered_.clear();
}

// Opening first gets the newest commitment, and the run that a lost start may have begun.
void RunClient::update(Instant now) {
  if (!in_play()) doubted_since_.reset();
  const bool is_lost = doubted_since_ && now >= *doubted_since_ + usual_wait_to_retry;
  if (is_lost || (retry_at_ && now >= *retry_at_)) send_open();
}

void RunClient::open(const v1::RunSlot& slot) {
  wanted_ = slot;
  wants_start_ = true;
  giving_up_ = false;
  run_.reset();
  ends_at_.reset();
  send_open();
}

void RunClient::close() {
  if (!std::exchange(wanted_, std::nullopt)) return;
  slot_ = Slot::closed;
  retry_at_.reset();
  v1::ClientMessage message;
  message.mutable_close_run();
  if (connected_) send_(message);
}

void RunClient::restart() {
  if (slot_ != Slot::open) return;
  wants_start_ = true;
  send_start();
}

void RunClient::give_up() {
  wants_start_ = false;
  giving_up_ = has_open_run();
  if (!giving_up_ || slot_ != Slot::open) return;
  v1::ClientMessage message;
  message.mutable_give_up_run();
  send_(message);
}

void RunClient::move(Direction direction) {
  if (!in_play()) return;
  v1::ClientMessage message;
  message.mutable_run_move()->set_id(++last_move_id_);
  message.mutable_run_move()->set_direction(wire::to_wire(direction));
  unanswered_.push_back(last_move_id_);
  refusal_.reset();
  send_(message);
}

bool RunClient::in_play() const {
  return slot_ == Slot::open && has_open_run() && !held_ && !giving_up_ &&
         !is_locked(run_->position().board);
}

std::vector<RunMirror> RunClient::take_ended() { return std::exchange(ended_, {}); }

void RunClient::on_message(const v1::ServerMessage& message, Instant now) {
  if (message.has_welcome()) {
    connected_ = true;
    return send_open();
  }
  if (message.has_run_hold()) held_ = message.run_hold().held();
  if (!wanted_) return;
  if (message.has_run_state()) on_state(message.run_state(), now);
  if (message.has_error()) on_error(message.error(), now);
  if (message.has_run_move_rejected()) on_rejection(message.run_move_rejected(), now);
  if (message.has_run_delta() || message.has_run_hold()) doubted_since_.reset();
  if (!has_open_run()) return;
  if (message.has_run_delta()) {
    std::erase(unanswered_, message.run_delta().move_id());
    if (!run_->apply(message.run_delta(), now) && slot_ == Slot::open) send_open();
  }
  if (message.has_run_ended() && message.run_ended().run().run().id() == run_->info().id()) {
    bests_ = message.run_ended().bests();
    end_run(message.run_ended());
  }
}

void RunClient::on_state(const v1::RunState& state, Instant now) {
  if (state.slot().SerializeAsString() != wanted_->SerializeAsString()) return;  // An earlier one.
  const bool answers_start = std::exchange(slot_, Slot::open) == Slot::starting;
  next_commitment_ = state.next_commitment();
  bests_ = state.bests();
  if (state.has_ends_in_ms()) ends_at_ = now + RunTime{state.ends_in_ms()};

  const v1::RunInfo& info = state.run().run();
  if (run_ && run_->info().id() == info.id()) {
    if (run_->is_open()) run_->apply(state, now);
  } else {
    if (has_open_run()) end_run(std::nullopt);
    if (state.has_run()) {
      const bool is_own =
          last_start_ && (answers_start || last_start_->commitment == info.seed_commitment());
      run_.emplace(state, is_own ? last_start_ : std::nullopt, now);
      wants_start_ = false;
    }
  }
  if (giving_up_) give_up();
  if (wants_start_) send_start();
}

// The news of an end or a hold follows such a rejection at once. If none does, the server has let
// go of the run, and only opening the slot again can tell what became of it.
void RunClient::on_rejection(const v1::MoveRejected& rejected, Instant now) {
  std::erase(unanswered_, rejected.id());
  if (rejected.reason() == v1::REJECTION_NOT_PLAYING && in_play() && !doubted_since_) {
    doubted_since_ = now;
  }
}

void RunClient::on_error(const v1::Error& error, Instant now) {
  if (!error.about_run()) {
    // So answers a server that does not know the message.
    if (slot_ != Slot::opening || error.code() != v1::ERROR_CODE_BAD_MESSAGE) return;
    slot_ = Slot::closed;
    refusal_ = error;
    refusal_->set_message("this server is too old to have solo runs");
    return;
  }
  std::erase(unanswered_, error.move_id());
  if (error.code() == v1::ERROR_CODE_OUT_OF_ORDER) {
    if (slot_ != Slot::opening) send_open();  // The server no longer has the slot open.
    return;
  }
  refusal_ = error;
  if (error.move_id() != 0) return;

  // After a refused restart the player goes on with the run, which no later try may give up.
  const bool plays_on = slot_ == Slot::starting && has_open_run();
  const std::optional<RunTime> wait = plays_on ? std::nullopt : wait_after(error);
  if (slot_ == Slot::starting && !wait) wants_start_ = false;
  if (wait) retry_at_ = now + *wait;
  slot_ = slot_ == Slot::opening || slot_ == Slot::closed ? Slot::closed : Slot::open;
}

void RunClient::end_run(std::optional<v1::RunEnded> end) {
  run_->close(std::move(end));
  ended_.push_back(*run_);
  giving_up_ = false;
}

void RunClient::send_open() {
  retry_at_.reset();
  if (!wanted_ || !connected_) return;
  slot_ = Slot::opening;
  refusal_.reset();
  unanswered_.clear();
  v1::ClientMessage message;
  *message.mutable_open_run()->mutable_slot() = *wanted_;
  send_(message);
}

// Entropy is never sent twice, since the server could then choose its next seed to suit it.
void RunClient::send_start() {
  slot_ = Slot::starting;
  refusal_.reset();
  retry_at_.reset();
  last_start_ = {next_commitment_, random_bytes(max_entropy_bytes)};
  v1::ClientMessage message;
  message.mutable_start_run()->set_commitment(last_start_->commitment);
  message.mutable_start_run()->set_entropy(last_start_->entropy);
  send_(message);
}

}  // namespace tilebout::client
