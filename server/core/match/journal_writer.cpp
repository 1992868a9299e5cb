#include "server/core/match/journal_writer.hpp"

#include <spdlog/spdlog.h>

#include "server/core/base/play_limits.hpp"

namespace tilebout::server {
namespace {

// A longer log does not share a transaction with other matches' moves.
constexpr std::size_t longest_log_in_a_batch = 128 << 10;

// Matches that resume together should not save together.
Duration stagger(MatchNumber match) {
  constexpr int slots = 997;
  return Duration{play_limits::save_interval} * (match % slots) / slots;
}

}  // namespace

JournalWriter::JournalWriter(const MatchRecord& record, const Context& context, Instant now)
    : record_(record),
      context_(context),
      sent_size_(record.log().size()),
      stored_size_(sent_size_),
      next_write_(now + play_limits::save_interval - stagger(record.stored().number) / 2),
      save_bounds_{sent_size_} {}

bool JournalWriter::has_work(Instant now) const {
  return record_.log().size() > sent_size_ ||
         (record_.position().outcome && tries_of_the_result_ == 0) ||
         (next_write_ && *next_write_ <= now);
}

void JournalWriter::write(const std::shared_ptr<RoomMailbox>& room, Instant now) {
  if (record_.log().size() > sent_size_) append(room, now);
  const bool due = next_write_ && *next_write_ <= now;
  if (!record_.position().outcome) {
    if (due) save(room);
  } else if (tries_of_the_result_ == 0) {
    unstored_.push_back({the_result, now});
    finish(room);
  } else if (due) {
    save(room);  // So that this match does not keep the journal from being trimmed.
    finish(room);
  }
}

void JournalWriter::on(to_room::Stored stored) {
  stored_size_ = std::max(stored_size_, stored.log_size);
  std::erase_if(unstored_, [&](const Unstored& write) { return write.log_size <= stored_size_; });
}

void JournalWriter::on(to_room::LogSaved saved, Instant now) {
  if (tries_of_the_result_ > 0) return;
  if (saved.stored) save_bounds_ = {save_bounds_.back()};
  next_write_ = now + play_limits::save_interval;
}

void JournalWriter::on(to_room::ResultRefused /*refused*/, Instant now) {
  const std::string& id = record_.info().id();
  if (tries_of_the_result_ == 1) spdlog::error("the result of match {} cannot be stored", id);
  if (tries_of_the_result_ == most_tries_of_a_result) {
    spdlog::error("match {} is set aside: its result cannot be stored", id);
  }
  next_write_ = now + play_limits::write_retry_interval;
}

void JournalWriter::on_settled() { on(to_room::Stored{the_result}); }

std::optional<Instant> JournalWriter::waiting_since() const {
  if (unstored_.empty()) return std::nullopt;
  return unstored_.front().since;
}

void JournalWriter::append(const std::shared_ptr<RoomMailbox>& room, Instant now) {
  const std::string_view log = record_.log();
  const std::size_t offset = std::exchange(sent_size_, log.size());
  unstored_.push_back({sent_size_, now});
  context_.storage.submit(Append{record_.stored().number, offset, log.substr(offset), room});
}

void JournalWriter::finish(const std::shared_ptr<RoomMailbox>& room) {
  next_write_.reset();
  const bool giving_up = ++tries_of_the_result_ > most_tries_of_a_result;
  const bool apart = tries_of_the_result_ > 1 || record_.log().size() > longest_log_in_a_batch;
  StoredMatch match = record_.stored();
  match.result = record_.result();
  context_.storage.write(
      Patience::lasting,
      [match = std::move(match), giving_up, at = context_.runtime.wall_time()](Store& store) {
        return giving_up ? transactions::Settlement{transactions::set_aside(store, match.number)}
                         : transactions::finish_match(store, match, at);
      },
      [room](std::optional<transactions::Settlement> settled) {
        settled ? room->post(std::move(*settled)) : room->post(to_room::ResultRefused{});
      },
      apart ? Order::apart : Order::kept);
}

void JournalWriter::save(const std::shared_ptr<RoomMailbox>& room) {
  next_write_.reset();
  const MatchNumber match = record_.stored().number;
  if (sent_size_ > save_bounds_.back()) save_bounds_.push_back(sent_size_);
  stored::Batch parts;
  for (std::size_t i = 1; i < save_bounds_.size(); ++i) {
    stored::Batch::Part& part = *parts.add_parts();
    part.set_match(match);
    part.set_offset(save_bounds_[i - 1]);
    part.set_log(record_.log().substr(part.offset(), save_bounds_[i] - part.offset()));
  }
  // The journal is trimmed up to the save's own transaction, so no later move may be before that.
  context_.storage.submit(
      Write{[match, parts = std::move(parts)](Store& store) { store.save_parts(match, parts); },
            [room](bool stored) { room->post(to_room::LogSaved{stored}); }, Patience::lasting,
            Order::strict});
}

}  // namespace tilebout::server
