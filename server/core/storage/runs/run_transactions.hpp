#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/result.hpp"
#include "server/core/storage/runs/run_record.hpp"
#include "server/core/storage/store.hpp"
#include "tilebout/v1/server.pb.h"

// What it means to take up, save and end a run, on any Store. Each runs in a transaction, and may
// be made twice, since a commit can succeed and still report failure.
//
// Invariants, and why they hold:
//   - A run is in at most one room. A room needs the claim to it, which ends only with the room's
//     last save, or with the recovery that follows its server's end.
//   - A run that nobody has claimed is wholly in its own rows, so it costs no memory and nothing at
//     a start. Both ways in which a claim ends save what the journal has first.
//   - A run's row and its entries in the lists follow from its saved log. They are written only
//     with a part of the log, by playing that part.
//   - No claim outlives its room. A commit can succeed and still report failure, and the run may
//     change its player, or its time attack end, before the next try. So each try looks for what an
//     earlier one has left by the room's key or the run's id, and never by the slot.
namespace tilebout::server::run_transactions {

// A run that is given up in fewer moves is deleted once its player has this many newer ones like
// it, unless it is in a list or has been raced.
inline constexpr std::uint32_t moves_of_a_kept_run = 200;
inline constexpr int short_runs_kept = 20;

struct OpenedSlot {
  StoredRun pattern;  // What the slot fixes of each new run in it.
  std::optional<RunRecord> run;
  bool is_busy = false;  // Another room has the claim to the slot's run.
  bool has_played = false;
  std::vector<v1::Record> bests;
};

// Claims the slot's run, if it has one. The room must have let go of its last run.
Result<OpenedSlot, v1::Error> open_slot(Store& store, PlayerId player, const v1::RunSlot& slot,
                                        ClaimKey key, WallTime now);

// Adds the run and claims it.
Result<RunRecord, v1::Error> start(Store& store, StoredRun run, ClaimKey key, WallTime now);

struct Save {
  RunNumber run = 0;
  std::uint64_t offset = 0;  // Of `log`, which reaches back at least to what is saved.
  std::string log;
  bool is_last = false;  // The claim ends.
  v1::RunEnd end{};      // For a last save. A run whose board is locked ends in any case.
};

struct Saved {
  std::optional<StoredRun> run;   // Absent if it was deleted with its player.
  bool must_end = false;          // Its time attack is over, or its player is out of it.
  std::vector<v1::Record> bests;  // Once it has ended.
};

[[nodiscard]] Saved save(Store& store, const Save& order, ClaimKey key, WallTime now);

// Saves what a server's journal has of the runs that it has claimed.
void save_from_journal(RunStore& runs, const std::vector<StoredRun>& claimed,
                       const std::function<void(const journal::Visitor&)>& read_journal);

// The same for a server that has ended, whose claims then end too.
void recover(RunStore& runs, const std::vector<StoredRun>& claimed,
             const std::function<void(const journal::Visitor&)>& read_journal);

// For a time attack that is over. Ends some of its runs that are in no room, and returns how many
// are still open. Its lists are final once that is none. Each room ends its own run within seconds.
std::int64_t end_time_attack(RunStore& runs, std::int64_t tournament);

// Gives a named player a guest's runs and bests. An entry in a time attack stays the guest's.
void take_over(RunStore& runs, PlayerId guest, PlayerId player);

// Takes the run out of every list, and puts its player's next best in. False if there is no such
// run.
bool strike(RunStore& runs, std::string_view id);

}  // namespace tilebout::server::run_transactions
