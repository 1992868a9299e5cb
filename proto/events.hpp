#pragma once

#include <cstdint>

#include "engine/match.hpp"
#include "proto/convert.hpp"

// Positions as Snapshots, and events as Deltas.
namespace tilebout::wire {

// Sets the fields that the position determines, with the chess clocks as of `now`.
void write_position(const Position& position, MatchTime now, v1::Snapshot& snapshot);

void write_event(const Event& event, Mode mode, std::uint32_t move_id, v1::Delta& delta);

// The snapshot must be from after the start.
Result<Position, Malformed> position_from(const v1::Snapshot& snapshot);

// The result is safe to give to `after_event` with a position under these rules.
Result<Event, Malformed> event_from(const v1::Delta& delta, const Rules& rules);

}  // namespace tilebout::wire
