#include "server/core/run/live_run.hpp"

#include <algorithm>

#include "proto/convert.hpp"
#include "server/core/base/play_limits.hpp"
#include "server/core/storage/runs/opening_mark.hpp"
#include "server/core/storage/runs/run_summary.hpp"

namespace tilebout::server {
namespace {

// A time attack is no longer, and a clock on the wall that is far out must not overflow an Instant.
constexpr std::chrono::days longest_time_left{1};

}  // namespace

LiveRun::LiveRun(const Context& context, const RunPlayer& player, RunRecord record, Instant now)
    : context_(context),
      player_(player),
      record_(std::move(record)),
      save_interval_(record_.terms().closes_at() > 0 ? save_interval_in_a_time_attack
                                                     : play_limits::save_interval),
      anchor_(now),
      sent_size_(record_.log_size()),
      stored_size_(sent_size_),
      splits_in_a_save_(record_.position().splits.size()),
      next_save_(now + save_interval_) {
  const WallTime wall = context.runtime.wall_time();
  if (record_.position().moves > 0) {
    time_at_anchor_ = std::max(wall - record_.first_move_at(), record_.position().at);
  }
  if (const RunTime closes_at{record_.terms().closes_at()}; closes_at > RunTime{}) {
    closes_at_ = now + std::clamp<RunTime>(WallTime{closes_at} - wall, {}, longest_time_left);
  }
}

void LiveRun::add(const v1::Move& move, Ticket ticket, Instant now) {
  if (waiting_.size() >= play_limits::max_waiting_moves) {
    return answer(say::run_move_rejected(move.id(), v1::REJECTION_TOO_FAST), std::move(ticket),
                  now);
  }
  waiting_.push_back(
      {move.id(), wire::direction_from(move.direction()).value(), now, std::move(ticket)});
}

// A waiting move is stamped with the time at which it was due, so a late timer costs nothing.
void LiveRun::play_until(Instant now) {
  for (std::optional<Instant> due; (due = next_move_at()) && *due <= now;) {
    if (end(*due) != v1::RUN_END_UNSPECIFIED) return;
    WaitingMove move = std::move(waiting_.front());
    waiting_.pop_front();
    play(std::move(move), *due, now);
    if (!waiting_.empty())
      waiting_.front().arrived_at = std::max(waiting_.front().arrived_at, *due);
  }
}

void LiveRun::flush(const std::shared_ptr<RoomMailbox>& room) {
  const std::uint64_t offset = std::exchange(sent_size_, record_.log_size());
  if (offset == sent_size_) return;
  const std::string_view added =
      std::string_view{unsaved_}.substr(unsaved_.size() - (sent_size_ - offset));
  context_.storage.submit(Append{-record_.number(), offset, added, room});
}

void LiveRun::reject_waiting() {
  for (WaitingMove& move : std::exchange(waiting_, {})) {
    answer(say::run_move_rejected(move.id, v1::REJECTION_NOT_PLAYING), std::move(move.ticket),
           move.arrived_at);
  }
}

void LiveRun::on_stored(std::size_t log_size, Instant now) {
  stored_size_ = std::max<std::uint64_t>(stored_size_, log_size);
  for (; !answers_.empty() && answers_.front().log_size <= stored_size_; answers_.pop_front()) {
    Answer& next = answers_.front();
    if (next.message.has_run_delta()) {
      context_.metrics.move_announced(now - next.made_at);
      context_.metrics.run_move_announced();
    }
    player_.tell(std::move(next.message));
  }
}

bool LiveRun::is_past_the_opening() const {
  return tile_sum(record_.position().board) >= sum_after_the_opening;
}

// A milestone is saved at once, which is what puts it in the records. So is the opening, by which a
// copy of the run is refused a review.
bool LiveRun::wants_a_save(Instant now) const {
  if (record_.position().splits.size() > splits_in_a_save_) return true;
  if (!next_save_) return false;
  if (!opening_in_a_save_ && is_past_the_opening()) return true;
  return *next_save_ <= now || (unsaved_.size() > most_bytes_unsaved && !save_failed_);
}

run_transactions::Save LiveRun::begin_save() {
  next_save_.reset();
  splits_in_a_save_ = record_.position().splits.size();
  opening_in_a_save_ = is_past_the_opening();
  return {record_.number(), record_.log_size() - unsaved_.size(), unsaved_};
}

void LiveRun::on_saved(std::uint64_t log_size, Instant now) {
  const std::uint64_t left = record_.log_size() - log_size;
  if (left < unsaved_.size()) unsaved_.erase(0, unsaved_.size() - left);
  save_failed_ = false;
  next_save_ = now + save_interval_;
}

void LiveRun::on_save_failed(Instant now) {
  save_failed_ = true;
  next_save_ = now + play_limits::write_retry_interval;
}

v1::RunEnd LiveRun::end(Instant now) const {
  if (is_locked(record_.position().board)) return v1::RUN_END_LOCKED;
  return closes_at_ && *closes_at_ <= now ? v1::RUN_END_TIME : v1::RUN_END_UNSPECIFIED;
}

std::optional<Instant> LiveRun::waiting_since() const {
  return answers_.empty() ? std::nullopt : std::optional{answers_.front().made_at};
}

std::optional<Instant> LiveRun::next_wake() const {
  return sooner(sooner(next_move_at(), next_save_), closes_at_);
}

void LiveRun::describe(v1::RunState& state, Instant now) const {
  const StoredRun run = record_.stored();
  *state.mutable_run() = summary_of(run);
  *state.mutable_cells() = run.row.cells();
  if (record_.position().moves == 0) return;
  state.set_now_ms((time_at_anchor_ + std::chrono::floor<RunTime>(now - anchor_)).count());
}

std::optional<Instant> LiveRun::next_move_at() const {
  if (waiting_.empty()) return std::nullopt;
  const RunPosition& position = record_.position();
  const RunTime allowed_from = position.at + RunTime{record_.terms().info().move_interval_ms()};
  if (position.moves == 0 || allowed_from <= time_at_anchor_) return waiting_.front().arrived_at;
  return std::max(waiting_.front().arrived_at, anchor_ + (allowed_from - time_at_anchor_));
}

void LiveRun::play(WaitingMove move, Instant at, Instant now) {
  const RunPosition& position = record_.position();
  WallTime wall;
  if (position.moves == 0) {
    anchor_ = at;
    wall = context_.runtime.wall_time();
  }
  const RunTime time = time_at_anchor_ + std::chrono::floor<RunTime>(at - anchor_);
  const std::optional<Spawn> spawn = record_.play(move.direction, time, wall, unsaved_);
  if (!spawn) {
    return answer(say::run_move_rejected(move.id, v1::REJECTION_NO_CHANGE), std::move(move.ticket),
                  now);
  }
  v1::ServerMessage message;
  v1::RunDelta& delta = *message.mutable_run_delta();
  delta.set_move_id(move.id);
  delta.set_move_count(position.moves);
  delta.set_at_ms(time.count());
  delta.set_direction(wire::to_wire(move.direction));
  *delta.mutable_cells() = wire::to_wire(position.board);
  delta.set_placed_cell(spawn->cell);
  delta.set_score(static_cast<std::uint32_t>(position.score));
  answer(std::move(message), std::move(move.ticket), now);
}

// A rejection keeps its place behind the moves before it, since it tells of the board after them.
void LiveRun::answer(v1::ServerMessage message, Ticket ticket, Instant now) {
  if (record_.log_size() <= stored_size_) return player_.tell(std::move(message));
  answers_.push_back({record_.log_size(), std::move(message), now, std::move(ticket)});
}

}  // namespace tilebout::server
