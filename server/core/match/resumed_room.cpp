#include "server/core/match/resumed_room.hpp"

#include <spdlog/spdlog.h>

#include "server/core/storage/damage.hpp"

namespace tilebout::server {

ResumedRoom::ResumedRoom(const Context& context, std::weak_ptr<LobbyMailbox> lobby,
                         StoredMatch match, Instant now)
    : context_(context),
      lobby_(std::move(lobby)),
      match_(std::move(match)),
      opened_at_(now),
      now_(now),
      next_step_(now) {}

void ResumedRoom::receive(RoomMessage&& message, Instant now) {
  if (room_) return room_->receive(std::move(message), now);
  now_ = now;
  if (const auto* task = std::get_if<Task>(&message)) {
    if (!halted_) (*task)();
  } else if (std::holds_alternative<Halt>(message)) {
    halted_ = true;
  } else {
    keep(std::move(message));
  }
  wake(now);
}

void ResumedRoom::wake(Instant now) {
  if (room_) return room_->wake(now);
  now_ = now;
  if (const auto due = next_wake(); due && *due <= now) take_next_step();
}

std::optional<Instant> ResumedRoom::next_wake() const {
  if (room_) return room_->next_wake();
  if (halted_ || !next_step_) return std::nullopt;
  const bool unwanted = std::holds_alternative<journal::Log>(progress_) && !someone_came_;
  return unwanted ? opened_at_ + context_.settings.return_timeout : *next_step_;
}

// A spectator who has come and gone leaves nothing behind, so what is kept is bounded by the
// connections.
void ResumedRoom::keep(RoomMessage&& message) {
  if (const auto* enter = std::get_if<to_room::Enter>(&message)) {
    if (result_) return enter->viewer.send(say::match_ended(match_.id(), *result_));
    someone_came_ = true;
  } else if (const auto* leave = std::get_if<to_room::Leave>(&message)) {
    const auto is_its_entry = [&](const RoomMessage& kept) {
      const auto* entry = std::get_if<to_room::Enter>(&kept);
      return entry != nullptr && entry->viewer == leave->viewer && !entry->seat;
    };
    if (std::erase_if(kept_, is_its_entry) > 0) return;
  }
  if (!result_) kept_.push_back(std::move(message));
}

void ResumedRoom::take_next_step() {
  next_step_.reset();
  if (std::holds_alternative<std::string>(progress_)) return set_aside();
  const bool is_long = std::holds_alternative<journal::Log>(progress_);
  context_.storage.read(
      Requester::for_server(is_long ? "long matches" : "matches"),
      [match = match_, so_far = std::exchange(progress_, {})](StoreReader& reader) {
        return load(match, so_far, reader);
      },
      carry_on_in(std::weak_ptr{self()},
                  [this](std::optional<Progress> progress) { on_loaded(std::move(progress)); }));
}

ResumedRoom::Progress ResumedRoom::load(const StoredMatch& match, Progress so_far,
                                        StoreReader& reader) {
  if (std::holds_alternative<std::monostate>(so_far)) {
    so_far = reader.saved_log(match.number);
    if (std::get<journal::Log>(so_far).bytes.size() > longest_short_log) return so_far;
  }
  try {
    return MatchRecord::of(match, std::get<journal::Log>(std::move(so_far)));
  } catch (const DamagedMatch& damage) {
    return std::string{damage.what()};
  }
}

void ResumedRoom::on_loaded(std::optional<Progress> progress) {
  next_step_ = progress ? now_ : now_ + retry_interval;
  if (!progress) return;
  if (auto* record = std::get_if<MatchRecord>(&*progress)) return open(std::move(*record));
  if (const auto* damage = std::get_if<std::string>(&*progress)) {
    spdlog::error("match {} (number {}) is set aside: {}", match_.id(), match_.number, *damage);
  }
  progress_ = std::move(*progress);
}

// Whoever had to wait for the loading is not charged for it.
void ResumedRoom::open(MatchRecord record) {
  room_.emplace(context_, lobby_, std::move(record), Opened::by_restart,
                someone_came_ ? now_ : opened_at_);
  room_->live_at(self());
  for (RoomMessage& message : std::exchange(kept_, {})) room_->receive(std::move(message), now_);
}

void ResumedRoom::set_aside() {
  context_.storage.write(
      Patience::lasting,
      [match = match_.number](Store& store) { return transactions::set_aside(store, match); },
      carry_on_in(std::weak_ptr{self()},
                  [this](const std::optional<v1::Result>& result) {
                    if (result) return end(*result);
                    next_step_ = now_ + retry_interval;
                  }),
      Order::apart);
}

void ResumedRoom::end(const v1::Result& result) {
  result_ = result;
  context_.metrics.match_ended(EndReason::aborted);
  to_lobby::MatchOver over{.match_id = match_.id(), .settlement = {result}};
  for (const RoomMessage& message : std::exchange(kept_, {})) {
    const auto* enter = std::get_if<to_room::Enter>(&message);
    if (enter == nullptr) continue;
    if (enter->seat) {
      over.players[*enter->seat] = enter->viewer;
    } else {
      enter->viewer.send(say::match_ended(match_.id(), result));
    }
  }
  if (const auto lobby = lobby_.lock()) lobby->post(std::move(over));
}

}  // namespace tilebout::server
