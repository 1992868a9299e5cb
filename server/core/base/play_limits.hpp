#pragma once

#include <chrono>
#include <cstddef>

// What matches and runs have in common.
namespace tilebout::server::play_limits {

// Of each player, behind the pace.
inline constexpr std::size_t max_waiting_moves = 8;

// How long an event may wait to be stored before play holds.
inline constexpr std::chrono::seconds storage_patience{1};

// How often what is new in a log is saved, after which it needs no older row of the journal.
inline constexpr std::chrono::seconds save_interval{20};

// For a write that failed while others were stored.
inline constexpr std::chrono::seconds write_retry_interval{2};

}  // namespace tilebout::server::play_limits
