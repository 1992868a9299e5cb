#include "server/core/run/run_room.hpp"

#include <google/protobuf/util/time_util.h>

#include <cstring>

#include "proto/convert.hpp"
#include "proto/text.hpp"
#include "server/core/base/play_limits.hpp"
#include "server/core/storage/runs/run_summary.hpp"

namespace tilebout::server {
namespace {

constexpr std::size_t run_id_bytes = 8;

ClaimKey new_claim_key(Runtime& runtime) {
  ClaimKey key = 0;
  std::memcpy(&key, runtime.random_bytes(sizeof key).data(), sizeof key);
  return key;
}

}  // namespace

RunRoom::RunRoom(const Context& context, RunPlayer player, std::function<void()> on_done)
    : context_(context),
      player_(std::move(player)),
      on_done_(std::move(on_done)),
      key_(new_claim_key(context.runtime)),
      next_seed_(context.runtime.random_bytes(seed_bytes)) {}

// Each is tried until it is stored, since one that reports failure may have left a claim.
template <class Work, class Then>
void RunRoom::transact(const Work& work, const Then& then, Order order) {
  transacting_since_ = transacting_since_.value_or(now_);
  const auto on_answer = [this, work, then](auto value) {
    if (!value) {
      retry_ = {now_ + play_limits::write_retry_interval,
                [this, work, then] { transact(work, then, Order::apart); }};
      return;
    }
    transacting_since_.reset();
    then(std::move(*value));
  };
  context_.storage.write(Patience::lasting, work, carry_on_in(std::weak_ptr{self()}, on_answer),
                         order);
}

void RunRoom::receive(RoomMessage&& message, Instant now) {
  now_ = now;
  if (auto* request = std::get_if<Request>(&message)) {
    // One that comes after the leaving could claim a run for a room that is already forgotten.
    if (!left_) requests_.push_back(std::move(*request));
  } else if (const auto* stored = std::get_if<to_room::Stored>(&message)) {
    if (run_) run_->on_stored(stored->log_size, now);
  } else if (const auto* task = std::get_if<Task>(&message)) {
    (*task)();
  } else if (std::holds_alternative<to_room::Leave>(message)) {
    left_ = true;
  }
  wake(now);
}

void RunRoom::wake(Instant now) {
  now_ = now;
  if (retry_ && retry_->at <= now) std::exchange(retry_, std::nullopt)->task();
  note_hold();
  const auto is_free = [this] { return !transacting_since_ && !retry_; };
  if (is_free()) tend_run();
  while (is_free() && !requests_.empty()) serve_next();
  if (!left_ || !is_free()) return;
  if (run_) return let_go(v1::RUN_END_UNSPECIFIED);
  if (const auto done = std::exchange(on_done_, nullptr)) done();
}

std::optional<Instant> RunRoom::next_wake() const {
  const std::optional<Instant> hold = held_ ? std::nullopt : hold_due();
  if (retry_) return sooner(hold, std::optional{retry_->at});
  return run_ && !transacting_since_ ? sooner(hold, run_->next_wake()) : hold;
}

// A save goes off before the moves that it has, so whoever hears of a milestone finds its record.
void RunRoom::tend_run() {
  if (!run_) return;
  run_->play_until(now_);
  if (const v1::RunEnd end = run_->end(now_); end != v1::RUN_END_UNSPECIFIED) return let_go(end);
  if (run_->wants_a_save(now_)) save();
  run_->flush(self());
}

void RunRoom::serve_next() {
  Request request = std::move(requests_.front());
  requests_.pop_front();
  const v1::ClientMessage& message = request.message;
  if (message.has_run_move()) return move(request);
  if (message.has_start_run()) {
    if (auto refusal = refusal_to_start(message.start_run())) return refuse(request, *refusal);
    return let_go(v1::RUN_END_GIVEN_UP, [this, request] { start(request); });
  }
  if (message.has_give_up_run()) return let_go(v1::RUN_END_GIVEN_UP, [request] {});
  let_go(v1::RUN_END_UNSPECIFIED, [this, request] {
    slot_.reset();
    if (request.message.has_open_run()) open(request, 1);
  });
}

void RunRoom::open(const Request& request, int tries) {
  if (left_ && requests_.empty()) return;
  if (context_.storage.failing()) return refuse(request, storage_down());
  if (const Duration wait = context_.limits.spend(player_.origin, Allowance::run_lookup, now_);
      wait > Duration{}) {
    return refuse(request, make_error(v1::ERROR_CODE_RATE_LIMITED,
                                      "too many runs are being opened from your address", wait));
  }
  const auto work = [player = player_.id, slot = request.message.open_run().slot(), key = key_,
                     now = context_.runtime.wall_time()](Store& store) {
    return run_transactions::open_slot(store, player, slot, key, now);
  };
  transact(work, [this, request, tries](Result<run_transactions::OpenedSlot, v1::Error> opened) {
    if (!opened) return refuse(request, opened.error());
    if (!opened->is_busy) return on_opened(request, std::move(*opened));
    if (tries == most_tries_to_claim) {
      return refuse(request, make_error(v1::ERROR_CODE_UNAVAILABLE,
                                        "another connection of yours still has this run",
                                        std::chrono::seconds{1}));
    }
    retry_ = {now_ + claim_retry, [this, request, tries] { open(request, tries + 1); }};
  });
}

void RunRoom::on_opened(const Request& request, run_transactions::OpenedSlot opened) {
  slot_ = {request.message.open_run().slot(), std::move(opened.pattern), std::move(opened.bests),
           opened.has_played};
  if (opened.run) take_up(std::move(*opened.run));
  tell_state();
}

// A guest costs nothing to make, and each keeps some runs, so an address may bring only so many.
std::optional<v1::Error> RunRoom::refusal_to_start(const v1::StartRun& asked) {
  if (!slot_) return make_error(v1::ERROR_CODE_OUT_OF_ORDER, "send open_run first");
  if (asked.commitment() != sha256(next_seed_)) {
    return make_error(v1::ERROR_CODE_OUT_OF_ORDER,
                      "that is not the next_commitment of the newest run_state");
  }
  if (context_.storage.failing()) return storage_down();
  const bool is_new_guest = is_guest(player_.id) && !slot_->has_played;
  const Duration wait = context_.limits.spend(
      player_.origin, is_new_guest ? Allowance::new_runner : Allowance::new_run, now_);
  if (wait == Duration{}) return std::nullopt;
  return make_error(v1::ERROR_CODE_RATE_LIMITED,
                    is_new_guest ? "too many new guests from your address have begun runs"
                                 : "too many new runs from your address",
                    wait);
}

void RunRoom::start(const Request& request) {
  Runtime& runtime = context_.runtime;
  const WallTime now = runtime.wall_time();
  StoredRun run = slot_.value().pattern;
  run.row.set_seed(next_seed_);
  run.row.set_entropy(request.message.start_run().entropy());
  v1::RunInfo& info = *run.row.mutable_info();
  info.set_id(wire::to_hex(runtime.random_bytes(run_id_bytes)));
  *info.mutable_player() = player_.shown;
  info.set_seed_commitment(sha256(next_seed_));
  info.set_move_interval_ms(
      wire::to_wire(context_.settings.move_interval.value_or(run_move_interval)));
  *info.mutable_created_at() =
      google::protobuf::util::TimeUtil::MillisecondsToTimestamp(now.time_since_epoch().count());

  const auto work = [run, key = key_, now](Store& store) {
    return run_transactions::start(store, run, key, now);
  };
  transact(work, [this, request](Result<RunRecord, v1::Error> started) {
    if (!started) return refuse(request, started.error());
    next_seed_ = context_.runtime.random_bytes(seed_bytes);
    slot_.value().has_played = true;
    take_up(std::move(*started));
    tell_state();
  });
}

void RunRoom::take_up(RunRecord record) {
  run_.emplace(context_, player_, std::move(record), now_);
  context_.metrics.runs_changed(1);
}

void RunRoom::move(Request& request) {
  const v1::Move& move = request.message.run_move();
  if (!run_ || held_) {
    return player_.tell(say::run_move_rejected(move.id(), v1::REJECTION_NOT_PLAYING));
  }
  run_->add(move, std::move(request.ticket), now_);
  tend_run();
}

// The journal is trimmed up to the save's own transaction, so no later move may be before that.
void RunRoom::save() {
  const run_transactions::Save order = run_.value().begin_save();
  const auto on_answer = [this, number = order.run, size = order.offset + order.log.size()](
                             const std::optional<run_transactions::Saved>& saved) {
    if (!run_ || run_->number() != number || transacting_since_) return;
    if (!saved) return run_->on_save_failed(now_);
    run_->on_saved(size, now_);
    if (saved->must_end || !saved->run || !saved->run->is_open()) let_go(v1::RUN_END_TIME);
  };
  context_.storage.write(
      Patience::lasting,
      [order, key = key_, now = context_.runtime.wall_time()](Store& store) {
        return run_transactions::save(store, order, key, now);
      },
      carry_on_in(std::weak_ptr{self()}, on_answer), Order::strict);
}

// Saves the run for the last time, and ends it if `end` is given.
void RunRoom::let_go(v1::RunEnd end, Task then) {
  if (!run_) return then ? then() : void();
  run_->reject_waiting();
  run_transactions::Save order = run_->begin_save();
  order.is_last = true;
  order.end = end;
  const auto work = [order, key = key_, now = context_.runtime.wall_time()](Store& store) {
    return run_transactions::save(store, order, key, now);
  };
  transact(work, [this, then = std::move(then)](const run_transactions::Saved& saved) {
    on_let_go(saved);
    if (then) then();
  });
}

void RunRoom::on_let_go(const run_transactions::Saved& saved) {
  const bool is_whole = saved.run && saved.run->row.end() != v1::RUN_END_DAMAGED;
  if (is_whole) run_.value().on_stored(saved.run->row.log_size(), now_);
  run_.reset();
  context_.metrics.runs_changed(-1);
  if (!saved.run || saved.run->is_open()) return;
  context_.metrics.run_ended(saved.run->row.end());
  slot_.value().bests = saved.bests;
  v1::ServerMessage message;
  v1::RunEnded& ended = *message.mutable_run_ended();
  *ended.mutable_run() = summary_of(*saved.run);
  if (is_whole) ended.set_seed(saved.run->row.seed());
  ended.mutable_bests()->Add(saved.bests.begin(), saved.bests.end());
  player_.tell(std::move(message));
}

void RunRoom::tell_state() {
  note_hold();
  const Slot& slot = slot_.value();
  v1::ServerMessage message;
  v1::RunState& state = *message.mutable_run_state();
  *state.mutable_slot() = slot.name;
  state.set_board(slot.pattern.row.info().board());
  state.set_next_commitment(sha256(next_seed_));
  state.mutable_bests()->Add(slot.bests.begin(), slot.bests.end());
  if (run_) run_->describe(state, now_);
  if (const RunTime closes_at{slot.pattern.row.closes_at()}; closes_at > RunTime{}) {
    const RunTime left = WallTime{closes_at} - context_.runtime.wall_time();
    state.set_ends_in_ms(wire::to_wire(std::max(left, RunTime{})));
  }
  player_.tell(std::move(message));
}

void RunRoom::refuse(const Request& request, v1::Error error) const {
  player_.tell(say::error(answering(request.message, std::move(error))));
}

void RunRoom::note_hold() {
  const std::optional<Instant> due = hold_due();
  const bool held = due && (held_ || *due <= now_);
  if (std::exchange(held_, held) == held) return;
  if (held && run_) run_->reject_waiting();
  v1::ServerMessage message;
  message.mutable_run_hold()->set_held(held);
  player_.tell(std::move(message));
}

std::optional<Instant> RunRoom::hold_due() const {
  const std::optional<Instant> since =
      sooner(transacting_since_, run_ ? run_->waiting_since() : std::nullopt);
  return since ? std::optional{*since + play_limits::storage_patience} : std::nullopt;
}

}  // namespace tilebout::server
