#pragma once

#include <chrono>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "server/core/context.hpp"
#include "server/core/match_record.hpp"

namespace tilebout::server {

// Gets one match's record into storage, and knows how much of it is there.
class Scribe {
 public:
  // How often the whole log is saved, after which the match needs no older row of the journal.
  static constexpr std::chrono::seconds save_interval{20};

  // All of `record` so far is stored. It outlives this.
  Scribe(const MatchRecord& record, const Context& context, Instant now);

  // Whether `write` has anything to do.
  [[nodiscard]] bool has_work(Instant now) const;

  // Sends off whatever is new, the result included. The answers go to `room`.
  void write(const std::shared_ptr<RoomMailbox>& room, Instant now);

  void on(to_room::Stored stored);
  void on(to_room::LogSaved saved, Instant now);
  void on_settled();

  [[nodiscard]] std::size_t stored_size() const { return stored_size_; }

  // Since when the oldest unstored write has been waiting.
  [[nodiscard]] std::optional<Instant> waiting_since() const;
  [[nodiscard]] std::optional<Instant> next_save() const { return next_save_; }

 private:
  struct Unstored {
    std::size_t log_size;
    Instant since;
  };

  static constexpr std::size_t the_result = std::numeric_limits<std::size_t>::max();

  void append(const std::shared_ptr<RoomMailbox>& room, Instant now);
  void finish(const std::shared_ptr<RoomMailbox>& room, Instant now);
  void save(const std::shared_ptr<RoomMailbox>& room);

  const MatchRecord& record_;
  const Context& context_;
  std::size_t sent_size_;
  std::size_t stored_size_;
  bool finished_ = false;
  std::vector<Unstored> unstored_;
  std::optional<Instant> next_save_;  // Absent while one is on its way.
};

}  // namespace tilebout::server
