#include "server/core/scribe.hpp"

namespace tilebout::server {
namespace {

// Matches that resume together should not save together.
Duration stagger(MatchNumber match) {
  constexpr int slots = 997;
  return Duration{Scribe::save_interval} * (match % slots) / slots;
}

}  // namespace

Scribe::Scribe(const MatchRecord& record, const Context& context, Instant now)
    : record_(record),
      context_(context),
      sent_size_(record.log().size()),
      stored_size_(sent_size_),
      next_save_(now + save_interval - stagger(record.stored().number) / 2) {}

bool Scribe::has_work(Instant now) const {
  if (finished_) return false;
  return record_.log().size() > sent_size_ || record_.position().outcome ||
         (next_save_ && *next_save_ <= now);
}

void Scribe::write(const std::shared_ptr<RoomMailbox>& room, Instant now) {
  if (record_.log().size() > sent_size_) append(room, now);
  if (record_.position().outcome) {
    finish(room, now);
  } else if (next_save_ && *next_save_ <= now) {
    save(room);
  }
}

void Scribe::on(to_room::Stored stored) {
  stored_size_ = stored.log_size;
  std::erase_if(unstored_, [&](const Unstored& write) { return write.log_size <= stored_size_; });
}

void Scribe::on(to_room::LogSaved /*saved*/, Instant now) {
  if (!finished_) next_save_ = now + save_interval;
}

void Scribe::on_settled() { on(to_room::Stored{the_result}); }

std::optional<Instant> Scribe::waiting_since() const {
  if (unstored_.empty()) return std::nullopt;
  return unstored_.front().since;
}

void Scribe::append(const std::shared_ptr<RoomMailbox>& room, Instant now) {
  const std::string_view log = record_.log();
  const std::size_t offset = std::exchange(sent_size_, log.size());
  unstored_.push_back({sent_size_, now});
  context_.storage.submit(Append{record_.stored().number, offset, log.substr(offset), room});
}

void Scribe::finish(const std::shared_ptr<RoomMailbox>& room, Instant now) {
  finished_ = true;
  next_save_.reset();
  unstored_.push_back({the_result, now});
  StoredMatch match = record_.stored();
  match.result = record_.result();
  context_.storage.write(
      Patience::endless,
      [match = std::move(match), at = context_.runtime.wall_time()](Store& store) {
        return ledger::finish_match(store, match, at);
      },
      [room](std::optional<ledger::Settlement> settled) {
        room->post(std::move(settled.value()));
      });
}

void Scribe::save(const std::shared_ptr<RoomMailbox>& room) {
  next_save_.reset();
  context_.storage.submit(Write{[number = record_.stored().number, log = record_.log()](
                                    Store& store) { store.save_log(number, log); },
                                [room](bool /*stored*/) { room->post(to_room::LogSaved{}); }});
}

}  // namespace tilebout::server
