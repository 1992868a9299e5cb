#pragma once

#include <chrono>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "server/core/runtime/context.hpp"
#include "server/core/storage/match_record.hpp"

namespace tilebout::server {

// Gets one match's record into storage, and knows how much of it is there.
class JournalWriter {
 public:
  // A result that fails by itself is tried this many times, and then the match is set aside.
  static constexpr int most_tries_of_a_result = 30;

  // All of `record` so far is saved. It outlives this.
  JournalWriter(const MatchRecord& record, const Context& context, Instant now);

  // Whether `write` has anything to do.
  [[nodiscard]] bool has_work(Instant now) const;

  // Sends off whatever is new, the result included. The answers go to `room`.
  void write(const std::shared_ptr<RoomMailbox>& room, Instant now);

  void on(to_room::Stored stored);
  void on(to_room::LogSaved saved, Instant now);
  void on(to_room::ResultRefused refused, Instant now);
  void on_settled();

  [[nodiscard]] std::size_t stored_size() const { return stored_size_; }

  // Since when the oldest unstored write has been waiting.
  [[nodiscard]] std::optional<Instant> waiting_since() const;
  [[nodiscard]] std::optional<Instant> next_write() const { return next_write_; }

 private:
  struct Unstored {
    std::size_t log_size;
    Instant since;
  };

  static constexpr std::size_t the_result = std::numeric_limits<std::size_t>::max();

  void append(const std::shared_ptr<RoomMailbox>& room, Instant now);
  void finish(const std::shared_ptr<RoomMailbox>& room);
  void save(const std::shared_ptr<RoomMailbox>& room);

  const MatchRecord& record_;
  const Context& context_;
  std::size_t sent_size_;
  std::size_t stored_size_;
  int tries_of_the_result_ = 0;
  std::vector<Unstored> unstored_;

  // Of a save or, once the match is over, of its result. Absent while one is on its way.
  std::optional<Instant> next_write_;

  // Where the log is saved to, and then where each save ended that may or may not be stored. The
  // next one keeps those bounds, since release 1 takes a part only if it begins at the log's end.
  std::vector<std::size_t> save_bounds_;
};

}  // namespace tilebout::server
