#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/core/storage/runs/run_store.hpp"

// Which lists a run gets into, and what they are called in the table `bests`:
//
//   all/3x4/0, week/3x4/1024, day/...   Records, by the score (0) or by the time to a milestone.
//   ghost/ID                            The scores of those who have raced that run.
//   tournament/7/0, tournament/7/1024   A time attack's scores, and the times to its target.
//
// A player has one row in each list, which a new day or week writes over. So no list needs
// clearing.
namespace tilebout::server::best_lists {

enum class Period : std::uint8_t { all, week, day };

[[nodiscard]] std::optional<Period> period_named(std::string_view name);

// Each from its top. A tile of 0 stands for the score.
[[nodiscard]] BestsQuery records(Period period, WallTime now, std::string_view board,
                                 std::uint32_t tile, bool bots);
[[nodiscard]] BestsQuery tries_against(std::string_view ghost_id);
[[nodiscard]] BestsQuery time_attack(std::int64_t tournament, std::uint32_t tile);

[[nodiscard]] bool is_of_a_time_attack(const StoredBest& best);

// What the run has earned so far. A time counts at once, and a score once the run has ended or is
// in a time attack. A run that has ended counts as a try.
[[nodiscard]] std::vector<StoredBest> earned_by(const StoredRun& run);

// With no rank.
[[nodiscard]] v1::Record describe(const ListedBest& entry);

// The player's records of all time, on one board or with no name on all: the score, and then the
// milestones, rising.
[[nodiscard]] std::vector<v1::Record> of_player(RunReader& runs, PlayerId player,
                                                std::string_view board = {});

}  // namespace tilebout::server::best_lists
