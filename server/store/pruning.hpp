#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "server/store/sql.hpp"

namespace tilebout::server::sql {

// One pass that deletes the matches and runs whose play ended more than some days ago. Each step is
// one transaction, and several passes may run at once. These stay, however old they are:
//
//   - A live match, and a rated one whose result was stored since, which the limit on a pair's
//     rated matches may still count.
//   - All matches of a series or a pairing until it is closed and each of them can go, since its
//     standing is worked out from them.
//   - The match with the highest number. SQLite would give that number out again, and caches, pages
//     of lists and `packing.done_to` rely on numbers that only rise.
//   - A run that is open, that is in a list of bests, or that either kind races.
//   - A game whose row is too damaged to give its date.
class Pruning {
 public:
  enum class Effect : std::uint8_t { deletes, only_counts };

  struct Counts {
    std::int64_t matches = 0;
    std::int64_t runs = 0;
  };

  // `age` is at least a day.
  Pruning(Connection& db, WallTime now, std::chrono::days age, Effect effect);

  // False once the pass is over. After a StoreError the same step can be tried again.
  bool step();

  [[nodiscard]] Counts counts() const { return counts_; }

 private:
  enum class Stage : std::uint8_t { matches, runs, over };

  struct OldMatches {
    std::vector<StoredMatch> matches;
    std::vector<std::string> events;
  };

  void step_through_matches();
  void step_through_runs();

  // Numbers rise with time, so the first such game ends the search. One with a date in the future
  // was stored under a wrong clock, and ends nothing.
  [[nodiscard]] bool is_recent(WallTime began) const { return began >= cutoff_ && began <= now_; }

  [[nodiscard]] bool can_go(const StoredMatch& match);
  void add_if_old(const StoredMatch& match, OldMatches& old);
  void delete_all(const OldMatches& old);
  [[nodiscard]] bool can_go(RunNumber run, const std::string& id);

  Connection& db_;
  const WallTime now_;
  const WallTime cutoff_;
  const Effect effect_;
  Stage stage_ = Stage::matches;
  MatchNumber newest_match_ = 0;
  MatchNumber last_match_ = 0;
  RunNumber last_run_ = 0;
  Counts counts_;
};

// As in "1 match and 20 runs".
[[nodiscard]] std::string in_words(Pruning::Counts counts);

}  // namespace tilebout::server::sql
