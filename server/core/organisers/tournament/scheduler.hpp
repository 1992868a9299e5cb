#pragma once

#include <functional>
#include <optional>

#include "server/core/organisers/tournament/best_runs.hpp"
#include "server/core/organisers/tournament/free_entrants.hpp"
#include "server/core/organisers/tournament/pairings.hpp"

namespace tilebout::server::tournament {

// Takes a tournament from its start to its end. It keeps the times, asks the format for pairings
// whenever something has changed, and finishes it when the last result is in.
class Scheduler {
 public:
  // Runs the work off the lobby's strand, and then calls `on_paired`.
  using Elsewhere = std::function<void(std::function<Next()>)>;

  Scheduler(TournamentContext& context, Pairings& pairings, const BestRuns& best_runs,
            Elsewhere elsewhere)
      : context_(context),
        record_(context.record),
        pairings_(pairings),
        best_runs_(best_runs),
        elsewhere_(std::move(elsewhere)) {}

  // Does what is due, and returns when more will be.
  [[nodiscard]] std::optional<Instant> step();

  void on_paired(Next next);

  // An entrant has entered, left or been removed.
  void on_field_changed();

  // One has withdrawn of their own will, and may be about to return.
  void on_withdrawal() { withdrawn_at_ = context_.lobby.now; }

  // One may have become free or busy.
  void on_availability() { free_.look_again(); }

  // Why it cannot start with those who have entered. Empty if it can.
  [[nodiscard]] std::string why_not_start() const;

  void start();
  void hold(bool held);
  void close(v1::TournamentEnd why);
  void cancel(v1::TournamentEnd why);

  // Acts on the times that have come. `step` does this too.
  void keep_time(WallTime now);

 private:
  struct Work {
    Instant began;
    bool outdated = false;
  };

  [[nodiscard]] const StoredTournament& draft() const { return record_.draft(); }
  [[nodiscard]] WallTime wall_time() const { return context_.lobby.context.runtime.wall_time(); }
  [[nodiscard]] bool is_pairing() const;
  [[nodiscard]] std::optional<WallTime> next_set_time() const;

  void note_decided(const PairingRow& pairing);
  bool pair();
  bool take(Next next);
  [[nodiscard]] bool awaits_a_return();
  void finish();

  TournamentContext& context_;
  Record& record_;
  Pairings& pairings_;
  const BestRuns& best_runs_;
  Elsewhere elsewhere_;
  FreeEntrants free_{context_};
  std::optional<Instant> ask_at_ = Instant::min();  // When the format is next asked.
  std::optional<Work> work_;
  int outdated_tries_ = 0;
  Instant withdrawn_at_ = Instant::min();
  std::optional<Instant> unpairable_since_;
};

}  // namespace tilebout::server::tournament
