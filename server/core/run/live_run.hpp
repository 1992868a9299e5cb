#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>

#include "server/core/runtime/context.hpp"
#include "server/core/runtime/run_rooms.hpp"
#include "server/core/storage/runs/run_transactions.hpp"

namespace tilebout::server {

// A run while a room has the claim to it: paces its moves, sends them to the journal, announces
// each once it is stored, and says when the run should be saved.
class LiveRun {
 public:
  // Shorter than the usual one, since its standings should be fresh.
  static constexpr std::chrono::seconds save_interval_in_a_time_attack{2};

  // A save plays its moves again while all commits wait, so it comes sooner if they are many.
  static constexpr std::size_t most_bytes_unsaved = 2'000;

  LiveRun(const Context& context, const RunPlayer& player, RunRecord record, Instant now);

  // The ticket is kept until the move has been answered.
  void add(const v1::Move& move, Ticket ticket, Instant now);

  // Makes the moves whose time has come. `flush` then sends them to the journal.
  void play_until(Instant now);
  void flush(const std::shared_ptr<RoomMailbox>& room);
  void reject_waiting();

  // Announces all that was waiting for that much of the log.
  void on_stored(std::size_t log_size, Instant now);

  // With all that is not known to be saved.
  [[nodiscard]] bool wants_a_save(Instant now) const;
  [[nodiscard]] run_transactions::Save begin_save();
  void on_saved(std::uint64_t log_size, Instant now);
  void on_save_failed(Instant now);

  // Why it can have no more moves, if it cannot.
  [[nodiscard]] v1::RunEnd end(Instant now) const;

  // Since when the oldest unstored move has been waiting.
  [[nodiscard]] std::optional<Instant> waiting_since() const;
  [[nodiscard]] std::optional<Instant> next_wake() const;

  [[nodiscard]] RunNumber number() const { return record_.number(); }
  void describe(v1::RunState& state, Instant now) const;

 private:
  [[nodiscard]] bool is_past_the_opening() const;

  struct WaitingMove {
    std::uint32_t id;
    Direction direction;
    Instant arrived_at;
    Ticket ticket;
  };

  struct Answer {
    std::uint64_t log_size;
    v1::ServerMessage message;
    Instant made_at;
    Ticket ticket;
  };

  [[nodiscard]] std::optional<Instant> next_move_at() const;
  void play(WaitingMove move, Instant at, Instant now);
  void answer(v1::ServerMessage message, Ticket ticket, Instant now);

  const Context& context_;
  const RunPlayer& player_;
  RunRecord record_;
  const Duration save_interval_;

  // Times are kept as a run's time at one instant, since its first move may be before this process.
  Instant anchor_;
  RunTime time_at_anchor_{};
  std::optional<Instant> closes_at_;

  std::deque<WaitingMove> waiting_;
  std::deque<Answer> answers_;

  std::string unsaved_;  // The end of the log.
  std::uint64_t sent_size_;
  std::uint64_t stored_size_;
  std::size_t splits_in_a_save_;
  bool opening_in_a_save_ = is_past_the_opening();
  std::optional<Instant> next_save_;  // Absent while one is on its way.
  bool save_failed_ = false;
};

}  // namespace tilebout::server
