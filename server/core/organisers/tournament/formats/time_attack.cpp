#include <limits>

#include "server/core/organisers/tournament/format.hpp"

namespace tilebout::server::tournament {
namespace {

// Its results are in the entrants' rows, where BestRuns puts them.
class TimeAttack final : public Format {
 public:
  TimeAttack()
      : Format({.name = "a time attack",
                .fewest_to_start = 0,
                .fewest_to_finish = 1,
                .most_entrants = 1'000,
                .is_timed = true,
                .has_runs = true,
                .usual_next = v1::Entry::NEXT_RUNS}) {}

  [[nodiscard]] Number rounds_for(Number /*entrants*/) const override { return 0; }
  [[nodiscard]] bool admits_late(const stored::TournamentRow& /*row*/) const override {
    return true;
  }

  // Any time to the target is better than any score.
  [[nodiscard]] std::int64_t merit(const StoredEntrant& entrant,
                                   const Tally& /*tally*/) const override {
    const stored::EntrantRow& row = entrant.row;
    if (!row.has_best_time_ms()) return row.best_score();
    return std::numeric_limits<std::int64_t>::max() - row.best_time_ms();
  }

  void show(const StoredEntrant& entrant, const Tally& /*tally*/,
            v1::Standing& row) const override {
    show_in_a_list(entrant, row);
  }

  void show_in_a_list(const StoredEntrant& entrant, v1::Standing& row) const override {
    const stored::EntrantRow& best = entrant.row;
    row.set_points(best.best_score());
    row.set_runs(best.runs());
    if (!best.best_run().empty()) row.set_run_id(best.best_run());
    if (best.has_best_time_ms()) row.set_time_ms(best.best_time_ms());
  }

  [[nodiscard]] Next next(const StoredTournament& /*tournament*/, std::size_t /*unfinished*/,
                          const Presence& /*presence*/) const override {
    return {};
  }
};

}  // namespace

const Format& time_attack_format() {
  static const TimeAttack format;
  return format;
}

}  // namespace tilebout::server::tournament
