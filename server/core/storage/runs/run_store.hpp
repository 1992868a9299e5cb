#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/core/storage/stored_tournament.hpp"
#include "tilebout/storage/v1/run_rows.pb.h"

namespace tilebout::server {

// Rises with each start, and is never used again. In the journal a run goes by its negative.
using RunNumber = std::int64_t;

// Chosen at random by a room, and stored with each run that the room takes up.
using ClaimKey = std::int64_t;

struct StoredRun {
  RunNumber number = 0;
  PlayerId player{};
  std::string slot;             // Empty once it has ended. A player has one run in each.
  std::int64_t tournament = 0;  // The number of its time attack.
  bool struck = false;

  // Its id, its board and its player's name are those of the columns. If it cannot be parsed, it
  // has nothing else.
  stored::RunRow row;

  [[nodiscard]] const std::string& id() const { return row.info().id(); }
  [[nodiscard]] bool is_open() const { return !slot.empty(); }
};

// A player's one entry in a list, such as a table of records or the tries against a ghost.
struct StoredBest {
  std::string list;
  PlayerId player{};
  std::int64_t since = 0;  // The first day of its day or week, counted from 1970, or else 0.
  bool bot = false;        // In a list that keeps bots apart.
  std::int64_t value = 0;  // Higher is better, so a time is negative.
  RunNumber run = 0;       // Of two equal values, the one with the lower number is ahead.
  std::uint32_t tries = 0;
};

struct ListedBest {
  StoredBest best;
  StoredRun run;
};

// The entries of a list, for one period, that come behind a value and a run.
struct BestsQuery {
  std::string list;
  std::int64_t since = 0;
  bool bots = false;
  std::int64_t value = std::numeric_limits<std::int64_t>::max();
  RunNumber run = 0;
};

struct RunsQuery {
  PlayerId player{};
  std::string board;  // Empty for all.
  RunNumber before = std::numeric_limits<RunNumber>::max();
  int limit = 0;
};

// The rows of runs. Any method may throw StoreError.
class RunReader {
 public:
  virtual ~RunReader() = default;

  virtual std::optional<StoredRun> run(std::string_view id) = 0;

  // As far as it is saved, or up to a part that is missing.
  virtual std::string log(RunNumber run) = 0;

  // Newest first.
  virtual std::vector<StoredRun> runs_of(const RunsQuery& query) = 0;

  // Both leave out banned players. The first is best first, and the second counts those who are
  // ahead of that entry in its list.
  virtual std::vector<ListedBest> bests(const BestsQuery& query, int limit) = 0;
  virtual std::int64_t count_ahead(const StoredBest& best) = 0;

  // In the lists whose names begin with `prefix`, in the order of those names.
  virtual std::vector<ListedBest> bests_of(PlayerId player, std::string_view prefix) = 0;

  // By any room of the cluster.
  virtual std::int64_t count_claimed() = 0;

  // See opening_mark.hpp.
  virtual bool has_open_run_marked(std::int64_t opening_mark, bool only_claimed) = 0;
};

// Rows and no policy, which is in run_transactions.hpp. It is used within a Store's transactions.
class RunStore : public RunReader {
 public:
  // No other transaction changes it until this one has ended.
  virtual std::optional<StoredRun> locked(RunNumber run) = 0;
  virtual std::optional<StoredRun> in_slot(PlayerId player, std::string_view slot) = 0;

  // Open ones, oldest first.
  virtual std::vector<StoredRun> unclaimed_in(std::int64_t tournament, int limit) = 0;
  virtual std::int64_t count_open_in(std::int64_t tournament) = 0;

  // Its first row, with that player's as its one entrant if there is one.
  virtual std::optional<StoredTournament> tournament_for(PlayerId player, std::string_view id) = 0;

  virtual RunNumber add(const StoredRun& run) = 0;

  // Stores its slot and its row. A run that is `spare` may be deleted by `delete_spare`.
  virtual void update(const StoredRun& run, bool spare) = 0;
  virtual void mark(RunNumber run, std::int64_t opening_mark) = 0;
  virtual void keep_for_good(RunNumber run) = 0;
  virtual void strike(RunNumber run) = 0;

  // All but the newest `kept`. One that is in a list when its turn comes is kept for good instead.
  virtual void delete_spare(PlayerId player, int kept) = 0;

  // But for those open runs that are in a time attack, or whose slot the other has filled.
  virtual void hand_over(PlayerId from, PlayerId to) = 0;

  virtual void add_part(RunNumber run, std::uint64_t offset, std::string_view log) = 0;
  virtual void delete_parts(RunNumber run) = 0;

  // Adds the tries, and keeps the better of the two. An entry of a later period is always better.
  virtual void improve(const StoredBest& best) = 0;
  virtual void delete_best(const StoredBest& best) = 0;

  // A claimed run is in one room, on this server, whose journal may have more of its log. Returns
  // whether the claim that stands has that key.
  virtual bool claim(RunNumber run, ClaimKey key) = 0;
  virtual std::optional<RunNumber> claimed_with(ClaimKey key) = 0;

  // The run needs no row of the journal that is older than this transaction's.
  virtual void note_saved(RunNumber run) = 0;
  virtual void release(RunNumber run) = 0;
};

}  // namespace tilebout::server
