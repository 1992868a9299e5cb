#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "server/core/organisers/tournament/context.hpp"

namespace tilebout::server::tournament {

// Copies each entrant's best run into their row, and ends the runs that are open at the close. It
// does nothing in a format that has no runs.
//
// A run's room is on any node and never talks to the lobby, so its result is only in the table
// `bests`. The rows are a copy of that table, and nothing else is kept: a lobby that takes over
// reads it again. The last copy is made in this order, each step after the one before is stored:
//
//   1. The tournament is closed, so no run can start.
//   2. No run is open, so the table no longer changes.
//   3. The table is read.
class BestRuns {
 public:
  // `wake` asks for a `step`. Do not destroy it before it is settled, except with the lobby.
  BestRuns(TournamentContext& context, std::function<void()> wake);

  // Does what is due, and returns when more will be.
  [[nodiscard]] std::optional<Instant> step();

  // An entrant may have come, and be about to play.
  void on_availability();

  // For a tournament that is closed: whether no run is open and the draft has all the results.
  [[nodiscard]] bool is_settled() const;

 private:
  enum class Stage : std::uint8_t { playing, all_ended, all_read };

  // With only the fields that tell of runs.
  using Bests = std::unordered_map<PlayerId, stored::EntrantRow>;

  [[nodiscard]] static Bests read_from(RunReader& runs, std::int64_t tournament,
                                       std::uint32_t target_tile);

  [[nodiscard]] bool has_had_runs() const;
  [[nodiscard]] Duration time_between_reads() const;
  void read();
  void on_read(std::optional<Bests> bests);
  void copy_some();
  void end_some();
  void on_ended(std::optional<std::int64_t> still_open);

  TournamentContext& context_;
  LobbyContext& lobby_;
  std::function<void()> wake_;
  Stage stage_ = Stage::playing;
  bool awaits_storage_ = false;
  Instant read_at_;
  Instant end_at_;
  std::int64_t still_open_ = 0;
  Bests bests_;
  std::vector<Number> outdated_;  // Entrants whose rows differ from `bests_`.
};

}  // namespace tilebout::server::tournament
